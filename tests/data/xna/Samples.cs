// Types with the members, and the ways of declaring them, of those in Microsoft's XNA samples.
using System;
using System.Collections.Generic;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Content;
using Microsoft.Xna.Framework.Graphics;

namespace SkinnedModel {
    public class SkinningData {
        [ContentSerializer] public Dictionary<string, AnimationClip> AnimationClips { get; private set; }
        [ContentSerializer] public List<Matrix> BindPose { get; private set; }
        [ContentSerializer] public List<Matrix> InverseBindPose { get; private set; }
        [ContentSerializer] public List<int> SkeletonHierarchy { get; private set; }
    }

    public class AnimationClip {
        [ContentSerializer] public TimeSpan Duration { get; private set; }
        [ContentSerializer] public List<Keyframe> Keyframes { get; private set; }
    }

    public class Keyframe {
        [ContentSerializer] public int Bone { get; private set; }
        [ContentSerializer] public TimeSpan Time { get; private set; }
        [ContentSerializer] public Matrix Transform { get; private set; }
    }
}

namespace GeneratedGeometry {
    public class Sky {
        public Model Model;
        public Texture Texture;
    }
}

namespace Particle3DSample {
    public class ParticleSettings {
        public string TextureName;
        public int MaxParticles;
        public TimeSpan Duration;
        public float DurationRandomness, EmitterVelocitySensitivity;
        public float MinHorizontalVelocity, MaxHorizontalVelocity, MinVerticalVelocity, MaxVerticalVelocity;
        public Vector3 Gravity;
        public float EndVelocity;
        public Color MinColor, MaxColor;
        public float MinRotateSpeed, MaxRotateSpeed, MinStartSize, MaxStartSize, MinEndSize, MaxEndSize;
        [ContentSerializerIgnore] public object Blending;
        [ContentSerializer(ElementName = "BlendState")] string BlendState { get; set; }
    }
}
