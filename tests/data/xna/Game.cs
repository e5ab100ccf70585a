// The types of the manual's Content/Levels/Docks.xnb.
using System.Collections.Generic;
using Microsoft.Xna.Framework;

namespace Game {
    public enum Weather : byte { Clear, Rain, Fog }

    public struct Spawn {
        public Vector3 Position;
        public float Angle;
    }

    public class Level {
        public string Title;
        public Weather Sky;
        public List<Spawn> Spawns;
        public int? TimeLimit;
    }
}
