// As much of XNA's surface as the other files here need in order to compile.
namespace Microsoft.Xna.Framework {
    public struct Vector3 {}
    public struct Matrix {}
    public struct Color {}
    public struct Point {}
    public class Curve {}
    public class GameComponent {}
}

namespace Microsoft.Xna.Framework.Graphics {
    public class Texture {}
    public class Texture2D : Texture {}
    public class Model {}
    public enum SpriteEffects { None }
}

namespace Microsoft.Xna.Framework.Content {
    public class ContentSerializerAttribute : System.Attribute {
        public string ElementName { get; set; }
        public string CollectionItemName { get; set; }
        public bool Optional { get; set; }
        public bool SharedResource { get; set; }
    }

    public class ContentSerializerIgnoreAttribute : System.Attribute {}

    public abstract class ContentTypeReader {
        public virtual bool CanDeserializeIntoExistingObject { get { return false; } }
    }

    public abstract class ContentTypeReader<T> : ContentTypeReader {}
}
