// Answers an exercise with a lesson's C#, which is compiled with it. Run it with the function's name.
using System;
using System.Collections;
using System.Linq;
using System.Numerics;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text.Json;
using System.Text.Json.Nodes;

static class Harness
{
    static void Main(string[] words)
    {
        string name = words[0].Replace("_", "");
        MethodInfo function = typeof(Harness).Assembly.GetTypes()
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
            .Single(method => method.Name.ToLower() == name);
        while (Console.ReadLine() is string line)
        {
            // A flat face is laid in the plane z = 0, whose normal comes last.
            var values = JsonNode.Parse(line)!.AsObject().Select(field => field.Value!)
                .Append(JsonNode.Parse("[0, 0, 1]")!);
            var arguments = values.Zip(function.GetParameters(), (value, it) => Decode(value, it.ParameterType));
            var answer = Encode(function.Invoke(null, arguments.ToArray()));
            Console.WriteLine(JsonSerializer.Serialize(new { answer }));
        }
    }

    static object Decode(JsonNode value, Type type)
    {
        float Part(int i) => i < value.AsArray().Count ? (float)value[i]! : 0;
        if (type == typeof(Vector2)) return new Vector2(Part(0), Part(1));
        if (type == typeof(Vector3)) return new Vector3(Part(0), Part(1), Part(2));
        if (!type.IsArray) return Convert.ChangeType((double)value, type);
        var items = Array.CreateInstance(type.GetElementType()!, value.AsArray().Count);
        for (int i = 0; i < items.Length; i++)
            items.SetValue(Decode(value[i]!, type.GetElementType()!), i);
        return items;
    }

    static object? Encode(object? value) => value switch
    {
        Vector2 v => new[] { v.X, v.Y },
        ITuple pair => new[] { Encode(pair[0]), Encode(pair[1]) },
        IEnumerable items => items.Cast<object>().Select(Encode).ToArray(),
        _ => value,
    };
}
