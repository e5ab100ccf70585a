/* Drawing on the current WebGL context. Only the WebAssembly build has these functions, and only the npm
 * package calls them, so they may change. They follow the rules of urtext.h. */
#ifndef URTEXT_VIEW_H
#define URTEXT_VIEW_H

/* NOLINTBEGIN: the linter's rules are for C++. */
#include "urtext/urtext.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A level, a model or a demo, with a camera. Its context must be current at each call, and at its release. */
typedef struct urtext_view urtext_view;

/* Progress counts a level's assets. */
URTEXT_API urtext_status urtext_game_view(const urtext_game* game, const char* target, size_t target_size,
                                          urtext_monitor* monitor, urtext_view** view, urtext_error** error);
/* {travels, animations, duration}, with what it lacks as the warnings. */
URTEXT_API urtext_status urtext_view_about(const urtext_view* view, urtext_result** result, urtext_error** error);
/* {travel, animation, collision, time, eye, at}. */
URTEXT_API urtext_status urtext_view_state(const urtext_view* view, urtext_result** result, urtext_error** error);

/* What is null stays as it is. */
typedef struct urtext_view_change {
    size_t size;
    const float* eye;
    const float* at;
    const urtext_text* travel;
    const urtext_text* animation;
    const uint32_t* collision;
    const double* time;
} urtext_view_change;

/* If it fails, nothing has changed. */
URTEXT_API urtext_status urtext_view_set(urtext_view* view, const urtext_view_change* change, urtext_error** error);

/* As draw::Steering. */
typedef struct urtext_steering {
    size_t size;
    float seconds;
    float forward;
    float right;
    float up;
    float turns_left;
    float turns_up;
    float dragged_right;
    float dragged_down;
    float wheel;
    uint32_t jumps;
    uint32_t hurries;
} urtext_steering;

URTEXT_API urtext_status urtext_view_steer(urtext_view* view, const urtext_steering* steering, urtext_error** error);

/* Fills the canvas, which has this size. `background` is 0xRRGGBB. With a `result`, that has the array "pixels". */
URTEXT_API urtext_status urtext_view_draw(urtext_view* view, int32_t width, int32_t height, uint32_t background,
                                          urtext_result** result, urtext_error** error);

#ifdef __cplusplus
}
#endif
/* NOLINTEND */

#endif
