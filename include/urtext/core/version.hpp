// The release that these headers belong to. docs/api.md says what later ones keep.
#pragma once

// NOLINTBEGIN(modernize-macro-to-enum): they are for #if.
#define URTEXT_VERSION_MAJOR 0
#define URTEXT_VERSION_MINOR 2
#define URTEXT_VERSION_PATCH 0
// NOLINTEND(modernize-macro-to-enum)
