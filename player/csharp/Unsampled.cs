// C# bindings for the player of unsampled. They need the shared library unsampled_player beside the program,
// or in Unity under Assets/Plugins. unsampled_player.h says what each call does.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Unsampled
{
    public enum Kind { Number, WholeNumber, Wheels, Point, List, Choice, Event }

    public sealed class Parameter
    {
        public string Name, Unit, Meaning;
        public Kind Kind;
        public float Min, Max;
        public string[] Choices;

        /// <summary>As they were on opening. For an event, a zero for each number that it takes.</summary>
        public float[] Values;
    }

    /// <summary>One sound. Any thread may send or dispose, and one at a time may render.</summary>
    public sealed class Player : IDisposable
    {
        const string Library = "unsampled_player";
        const UnmanagedType Text = UnmanagedType.LPUTF8Str;
        const int Wrong = 1;

        readonly Handle handle;

        /// <param name="box">An object or a scene as it is written in a box, such as "wind~ 20".</param>
        public Player(string box, int rate)
        {
            handle = unsampled_open(box, rate);
            if (handle.IsInvalid)
                throw new ArgumentException(TextAt(unsampled_error()));
        }

        /// <summary>False if the queue is full, because nothing renders. A wrong message throws.</summary>
        public bool Send(string name, float value) => Checked(unsampled_send(handle, name, ref value, 1));

        public bool Send(string name, params float[] values) =>
            Checked(unsampled_send(handle, name, values, values.Length));

        /// <summary>Fills the buffer with left and right in turn, or with silence once disposed.</summary>
        public void Render(float[] stereo)
        {
            try {
                unsampled_render(handle, stereo, stereo.Length / 2);
            } catch (ObjectDisposedException) {
                Array.Clear(stereo, 0, stereo.Length);
            }
        }

        public float Read(string name) => unsampled_read(handle, name);

        public string Complaint() => TextAt(unsampled_complaint(handle));

        public List<Parameter> Parameters()
        {
            var parameters = new List<Parameter>();
            for (IntPtr at; (at = unsampled_parameter_at(handle, parameters.Count)) != IntPtr.Zero;) {
                var row = Marshal.PtrToStructure<Row>(at);
                var choices = new string[row.kind == Kind.Choice ? (int)row.max + 1 : 0];
                for (int i = 0; i < choices.Length; i++)
                    choices[i] = TextAt(Marshal.ReadIntPtr(row.choices, i * IntPtr.Size));
                Array.Resize(ref row.values, row.count);
                parameters.Add(new Parameter {
                    Name = TextAt(row.name), Unit = TextAt(row.unit), Meaning = TextAt(row.meaning),
                    Kind = row.kind, Min = row.min, Max = row.max, Choices = choices, Values = row.values
                });
            }
            return parameters;
        }

        public static List<string> Sounds()
        {
            var names = new List<string>();
            for (string name; (name = TextAt(unsampled_sound_at(names.Count))) != null;)
                names.Add(name);
            return names;
        }

        /// <summary>A call that is under way on another thread finishes first.</summary>
        public void Dispose() => handle.Dispose();

        static bool Checked(int result) =>
            result == Wrong ? throw new ArgumentException(TextAt(unsampled_error())) : result == 0;

        static string TextAt(IntPtr text) => text == IntPtr.Zero ? null : Marshal.PtrToStringUTF8(text);

        sealed class Handle : SafeHandle
        {
            public Handle() : base(IntPtr.Zero, true) { }

            public override bool IsInvalid => handle == IntPtr.Zero;

            protected override bool ReleaseHandle()
            {
                unsampled_close(handle);
                return true;
            }
        }

        [StructLayout(LayoutKind.Sequential)]
        struct Row
        {
            public IntPtr name, unit, meaning, choices;
            public Kind kind;
            public float min, max;
            public int count;
            [MarshalAs(UnmanagedType.ByValArray, SizeConst = 12)] public float[] values;
        }

        [DllImport(Library)] static extern Handle unsampled_open([MarshalAs(Text)] string box, int rate);
        [DllImport(Library)] static extern void unsampled_close(IntPtr player);
        [DllImport(Library)] static extern void unsampled_render(Handle player, [Out] float[] stereo, int frames);
        [DllImport(Library)] static extern IntPtr unsampled_error();
        [DllImport(Library)] static extern IntPtr unsampled_parameter_at(Handle player, int index);
        [DllImport(Library)] static extern IntPtr unsampled_sound_at(int index);
        [DllImport(Library)] static extern float unsampled_read(Handle player, [MarshalAs(Text)] string name);
        [DllImport(Library)] static extern IntPtr unsampled_complaint(Handle player);

        [DllImport(Library)]
        static extern int unsampled_send(Handle player, [MarshalAs(Text)] string name, ref float value, int count);

        [DllImport(Library)]
        static extern int unsampled_send(Handle player, [MarshalAs(Text)] string name, float[] values, int count);
    }
}
