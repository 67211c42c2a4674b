"""Cuts the site's fonts down to what a page needs, and writes them to src/site/look.

It needs `pip install fonttools brotli` and Debian's fonts-lmodern. Inter and Hack come from the crates that the program
embeds, so a page and its figures have the same letters.
"""

import json
import subprocess
from pathlib import Path

from fontTools import subset
from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont
from fontTools.varLib.instancer import instantiateVariableFont

PROJECT = Path(__file__).resolve().parent.parent
MATHS = "/usr/share/texmf/fonts/opentype/public/lm-math/latinmodern-math.otf"

LATIN = "20-7e,a0-ff,2013,2014,2018,2019,201c,201d,2022,2026,2039,203a,2190-2193,2212,2248,2264,2265,2713"
# The same ranges are in page.css, so that only a page that has such letters fetches them.
MORE_LETTERS = "100-24f,370-3ff,400-4ff,1e00-1eff"
MATHS_SIGNS = ",".join([
    "20-7e,a0,a8,ac,af,b0,b1,b7,d7,f7,2c6,2c7,2d9,2dc,302-304,307,308,30c,332,391-3a9,3c0,3bc",
    "2016,2026,2032,2033,203e,20d7,210e,2115,211d,2124,2190-2194,21d2,21d4,21a6",
    "2200,2202,2203,2205-2208,220f,2211-2213,2215,2217-221a,221d,221e,2220,2223,2225,2227-222b,2236,223c,2248",
    "2260,2261,2264,2265,226a,226b,2282,2286,22a5,22c5,22ee,22ef,2308-230b,23de,23df,27e8,27e9",
    "1d400-1d467,1d6fc-1d71b",  # Bold and italic letters, and italic Greek.
])


def crate(name):
    metadata = subprocess.check_output(["cargo", "metadata", "--format-version=1"], cwd=PROJECT)
    package = next(it for it in json.loads(metadata)["packages"] if it["name"] == name)
    return Path(package["manifest_path"]).parent


def write(name, font, ranges, features):
    options = subset.Options(layout_features=features, hinting=False, desubroutinize=True, name_IDs=[0, 1, 2, 13, 14])
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=subset.parse_unicodes(ranges))
    subsetter.subset(font)
    # The licences ask that a changed font has a new name.
    for record in font["name"].names:
        if record.nameID == 1:
            record.string = f"carom {name}"
    if "CFF " in font:
        font["CFF "].cff.fontNames = [f"carom-{name}"]
    font.flavor = "woff2"
    font.recalcTimestamp = False
    font.save(PROJECT / f"src/site/look/{name}.woff2")


def inter():
    font = TTFont(crate("ttf-inter") / "ttf/Inter-V.otf", lazy=False)
    return instantiateVariableFont(font, {"slnt": 0, "wght": (400, 700)})


def maths():
    """Latin Modern Math, with two changes for browsers, which do not set maths quite as TeX does."""
    font = TTFont(MATHS)
    names = dict(font.getBestCmap())
    glyphs = font.getGlyphSet()
    top = font["CFF "].cff.topDictIndex[0]
    attachments = font["MATH"].table.MathGlyphInfo.MathTopAccentAttachment
    attachment = dict(zip(attachments.TopAccentCoverage.glyphs, attachments.TopAccentAttachment))
    # An accent has no width and hangs to its left. Chromium centres its box, so the ink is moved into that.
    for name in (names[code] for code in [0x302, 0x303, 0x304, 0x307, 0x308, 0x30C, 0x20D7]):
        bounds = BoundsPen(glyphs)
        glyphs[name].draw(bounds)
        left, _, right, _ = (round(it) for it in bounds.bounds)
        pen = T2CharStringPen(right - left - top.Private.nominalWidthX, glyphs)
        glyphs[name].draw(TransformPen(pen, (1, 0, 0, 1, -left, 0)))
        top.CharStrings[name] = pen.getCharString(top.Private, top.GlobalSubrs)
        font["hmtx"][name] = (right - left, 0)
        attachment[name].Value -= left
    # A prime is set as a superscript, so it must be the form that is not raised already.
    for table in font["cmap"].tables:
        if table.isUnicode():
            table.cmap.update({code: names[code] + ".st" for code in [0x2032, 0x2033]})
    return font


write("text", inter(), LATIN, ["kern", "tnum"])
write("more-text", inter(), MORE_LETTERS, ["kern"])
write("code", TTFont(crate("epaint_default_fonts") / "fonts/Hack-Regular.ttf"), "20-7e,b0,b2,d7", [])
write("maths", maths(), MATHS_SIGNS, [])
