// Prints what the bindings say, and writes a second of sound to take.raw.
using System;
using System.IO;
using System.Linq;
using Unsampled;

static class Drive
{
    static void ShowRefusal(Action call)
    {
        try {
            call();
        } catch (ArgumentException refusal) {
            Console.WriteLine(refusal.Message);
        }
    }

    static void Main()
    {
        var stereo = new float[2 * 48000];
        var car = new Player("offroad~ -seed 1", 48000);
        car.Send("rpm", 3000);
        car.Send("speed", 10, 11, 12, 13);
        car.Send("report");
        car.Render(stereo);
        File.WriteAllBytes("take.raw", stereo.SelectMany(BitConverter.GetBytes).ToArray());

        Parameter speed = car.Parameters().First(row => row.Name == "speed");
        Console.WriteLine($"{speed.Kind} {speed.Unit} {speed.Values.Length} {car.Read("rpm")} {car.Complaint() == null}");
        Console.WriteLine(string.Join(" ", new Player("engine~", 8000).Parameters().First(row => row.Name == "preset").Choices));
        Console.WriteLine(string.Join(" ", Player.Sounds()));
        ShowRefusal(() => car.Send("rmp", 1));
        ShowRefusal(() => new Player("wnid~", 48000));
        car.Dispose();
        car.Render(stereo);
        Console.WriteLine(stereo.Any(sample => sample != 0));
        try {
            Console.WriteLine(1 / (int)stereo[0]);
        } catch (DivideByZeroException) {
            Console.WriteLine("the runtime still has its signals");
        }
    }
}
