// A case for each of the content pipeline's rules. Rules.schema is what they come to.
#pragma warning disable 169, 414, 649
using System;
using System.Collections.Generic;
using System.Collections.ObjectModel;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Content;
using Microsoft.Xna.Framework.Graphics;

namespace Rules {
    public class Order {
        public int Third;
        public int First { get; set; }
        public int Fourth;
        public int Second { get; set; }
    }

    public class LeftOut {
        public const int Constant = 1;
        public static int StaticField;
        public static int StaticProperty { get; set; }
        int privateField;
        internal int InternalField;
        protected int ProtectedProperty { get; set; }
        public readonly int ReadOnlyField;
        public int OnlyRead { get { return 0; } }
        public int OnlyWritten { set {} }
        public int this[int index] { get { return 0; } set {} }
        public event Action Changed { add {} remove {} }
        [ContentSerializerIgnore] public int IgnoredField;
        [ContentSerializerIgnore] public int IgnoredProperty { get; set; }
        [ContentSerializer, ContentSerializerIgnore] public int Both;
        [Obsolete] public volatile int Kept;
    }

    public class Marked {
        [ContentSerializer] int hidden;
        [ContentSerializer(ElementName = "Other", Optional = true, CollectionItemName = null)] string Named { get; set; }
        [ContentSerializer(Optional = true, SharedResource = true)] public Marked Leader;
        [ContentSerializer(SharedResource = false)] public Marked Follower;
    }

    public class Filled {
        public List<int> Numbers { get { return null; } }
        public Dictionary<string, int> Names { get { return null; } }
        public Order Object { get { return null; } }
        public ReadOnlyCollection<int> View { get { return null; } }
        public Reused ByReader { get { return null; } }
        public int[] Array { get { return null; } }
        public string Text { get { return null; } }
        public Texture2D Texture { get { return null; } }
        public IList<int> Interface { get { return null; } }
        public IThing OwnInterface { get { return null; } }
        public Gate HandWritten { get { return null; } }
    }

    // The runtimes differ on these.
    public class Disputed {
        public int HiddenSetter { get; private set; }
        public readonly List<int> ReadOnlyList;
        [ContentSerializer] readonly int markedReadOnly;
    }

    public abstract class Base {
        public virtual int Overridden { get; set; }
        public int Hidden;
    }

    public class Derived : Base, IThing {
        public override int Overridden { get; set; }
        public int OfInterface { get; set; }
        public new string Hidden;
    }

    public interface IThing { int OfInterface { get; set; } }
    public class Path : List<Vector3> { public bool IsClosed; }
    public class Component : GameComponent { public int Own; }

    public enum Plain { Zero, One, Minus = -1 }
    public enum Tiny : byte { Most = 255 }
    public enum Small : short { Least = -32768 }
    public enum Wide : ulong { Large = 5000000000 }

    public class Pair<TKey, TValue> {
        public TKey Key;
        public List<TValue> Values;
        public struct Inner { public TValue Value; }
        public enum Side { Left }
    }

    public class Pair { public Pair<int, Plain> Both; public Pair<int, string>.Inner Inner; public Pair<int, int>.Side Side; }
    public class Named<T> : Pair<string, T[]> {}

    public struct Color { public Microsoft.Xna.Framework.Color Value; }

    public class Kinds {
        public bool A; public char B; public sbyte C; public ushort D; public uint E; public long F; public double G;
        public decimal H; public object I; public DateTime J; public Tiny? K; public int[][] L; public float[,,] M;
        public IThing N; public SpriteEffects O; public Curve P; public Color Q; public global::Point R;
    }

    public struct Door { public int Unknown; }
    public class DoorReader : ContentTypeReader<Door> {}
    public class Gate {}
    public class GateReader : ContentTypeReader<Gate> {}
    public class Reused {}
    public abstract class CommonReader<T> : ContentTypeReader<T> {}

    public class ReusedReader : CommonReader<Reused> {
        public override bool CanDeserializeIntoExistingObject { get { return true; } }
    }

    public static class Helpers { public static Func<int> Lambda(int x) { return () => x; } }
    public delegate void Handler();
    public class OwnAttribute : Attribute {}
}

public class Point { public Microsoft.Xna.Framework.Point Place; }
