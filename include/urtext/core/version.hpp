// The release that these headers belong to. docs/api.md says what later ones keep.
#pragma once

#define URTEXT_VERSION_MAJOR 0
#define URTEXT_VERSION_MINOR 1
#define URTEXT_VERSION_PATCH 0
