/* Moves a player through a Quake 3 map, and prints the engine's answer.
 *
 *     cc -std=c99 trace.c -lurtext -o trace
 *     ./trace baseoa oa_dm1  280 1416 -100  280 1416 -500
 */
#include <stdio.h>
#include <stdlib.h>
#include <urtext/urtext.h>

static urtext_status print_trace(const urtext_collision* world, const float* start, const float* end,
                                 urtext_error** error) {
    static const float mins[3] = {-15, -15, -24};
    static const float maxs[3] = {15, 15, 32};
    static const int32_t mask = URTEXT_MASK_PLAYER;
    float fraction = 0;
    float stop[3] = {0};
    float normal[3] = {0};

    /* A batch of one. Each input and output is a pointer, a count and a stride. */
    const urtext_traces traces = {.size = sizeof traces,
                                  .count = 1,
                                  .starts = {start, 1},
                                  .ends = {end, 1},
                                  .mins = {mins, 1},
                                  .maxs = {maxs, 1},
                                  .masks = {&mask, 1}};
    const urtext_hits hits = {
        .size = sizeof hits, .fraction = {&fraction, 1}, .end = {stop, 1}, .normal = {normal, 1}};
    const urtext_status status = urtext_collision_trace(world, &traces, &hits, NULL, error);
    if (status != URTEXT_OK) return status;

    printf("fraction %.9g\n", (double)fraction);
    printf("end %.9g %.9g %.9g\n", (double)stop[0], (double)stop[1], (double)stop[2]);
    printf("normal %.9g %.9g %.9g\n", (double)normal[0], (double)normal[1], (double)normal[2]);
    return URTEXT_OK;
}

int main(int count, char** arguments) {
    if (count != 9) {
        fputs("usage: trace GAME MAP X Y Z X Y Z\n", stderr);
        return 2;
    }
    float numbers[6];
    for (int i = 0; i < 6; ++i) numbers[i] = strtof(arguments[3 + i], NULL);

    const urtext_text path = URTEXT_TEXT(arguments[1]);
    urtext_game* game = NULL;
    urtext_collision* world = NULL;
    urtext_error* error = NULL;
    urtext_status status = urtext_game_mount(&path, 1, NULL, &game, &error);
    if (status == URTEXT_OK)
        status = urtext_game_collision(game, arguments[2], URTEXT_TO_NUL, &world, &error);
    if (status == URTEXT_OK) status = print_trace(world, numbers, numbers + 3, &error);
    if (status != URTEXT_OK) fprintf(stderr, "%s\n", error->description.data);

    urtext_error_free(error);
    urtext_release(world);
    urtext_release(game);
    return status == URTEXT_OK ? 0 : 1;
}
