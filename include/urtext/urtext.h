/* The C API of Urtext, in the shared library liburtext. It is C99. docs/c-api.md has an example for each job.
 *
 * ERRORS. A function gives a status. If that is not URTEXT_OK, a handle that it should have made is null, and
 * `*error` says more and is yours to free. `error` may be null. No exception leaves the library.
 *
 * HANDLES. Each is released with urtext_release(), in any order: one keeps alive all that it needs. Any
 * number of threads may use one at once.
 *
 * TEXT is a pointer and a size in bytes, which may be URTEXT_TO_NUL. Paths are UTF-8. Names in a game are
 * bytes in no known encoding. What you pass is not kept after the call, unless that is stated.
 *
 * OPTIONS start with their own size, which you set. All else that is zero has its default, and a null pointer
 * stands for all defaults. `jobs` is a number of threads, 0 for one for each processor. It never changes a
 * result. A flag is 0 or 1.
 *
 * A TARGET is a name in the game, a level's bare name such as "oa_dm1", or a Quake 3 player such as
 * "sarge/default". In a game from urtext_game_mount() it is a file on disk if it is absolute or starts with
 * "./" or "../", or if nothing is mounted.
 *
 * RESULTS. Most functions give a urtext_result, which has JSON, warnings and named arrays. The JSON has the
 * fields of the command's --json. Where the command prints a line for each item, it is a list.
 *
 * MONITORS. A function that may take long has a `monitor`, which may be null.
 *
 * Later releases add functions, constants, JSON fields, arrays, and members at the end of options, of
 * urtext_error and of urtext_array. A program keeps working with them without being compiled again. */
#ifndef URTEXT_URTEXT_H
#define URTEXT_URTEXT_H

/* NOLINTBEGIN: the linter's rules are for C++. */
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(URTEXT_BUILDING_LIBRARY)
#define URTEXT_API __declspec(dllexport)
#elif defined(_WIN32)
#define URTEXT_API __declspec(dllimport)
#else
#define URTEXT_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Versions and text ---- */

/* The major version times 10,000, plus the minor times 100, plus the patch. */
#define URTEXT_HEADER_VERSION 200
/* The same of the library that is loaded. */
URTEXT_API uint32_t urtext_version(void);

/* As a size: the text ends at its first NUL. */
#define URTEXT_TO_NUL ((size_t)-1)

/* Text that the library gives is followed by a NUL, which `size` does not count. */
typedef struct urtext_text {
    const char* data;
    size_t size;
} urtext_text;

/* An initialiser, for a C string. */
#define URTEXT_TEXT(string) {(string), URTEXT_TO_NUL}

typedef struct urtext_pair {
    urtext_text key;
    urtext_text value;
} urtext_pair;

/* ---- Errors ---- */

typedef int32_t urtext_status;
enum {
    URTEXT_OK = 0,
    URTEXT_NOT_FOUND = 1,        /* No such file or name. */
    URTEXT_IO = 2,               /* The system, or a source of yours, refused to read or write. */
    URTEXT_MALFORMED = 3,        /* The input breaks its format's rules. */
    URTEXT_UNSUPPORTED = 4,      /* The input may be valid, but is of a kind that Urtext does not read. */
    URTEXT_LIMIT = 5,            /* The input exceeds a documented limit, or memory ran out. */
    URTEXT_INVALID_ARGUMENT = 6, /* An argument is null, too short, of another kind, or out of its range. */
    URTEXT_FAULT = 7,            /* A game's own code failed, or a callback threw an exception. */
    URTEXT_CANCELLED = 8
};

typedef struct urtext_error {
    urtext_status status;
    int64_t offset;          /* In bytes, or -1. */
    int64_t line;            /* From 1, or -1. */
    urtext_text file;        /* May be empty. */
    urtext_text message;     /* Its wording may change. */
    urtext_text code;        /* Of docs/check.md, such as "out_of_memory", where more is known. Else empty. */
    urtext_text description; /* All that in one line, which is safe to print on a terminal. */
} urtext_error;

/* Such as "not_found", or "unknown". */
URTEXT_API const char* urtext_status_name(urtext_status status);
/* Does nothing for null. */
URTEXT_API void urtext_error_free(urtext_error* error);

/* ---- Handles ---- */

typedef struct urtext_result urtext_result;
typedef struct urtext_monitor urtext_monitor;
typedef struct urtext_source urtext_source;
typedef struct urtext_game urtext_game;
typedef struct urtext_level urtext_level;
typedef struct urtext_collision urtext_collision;
typedef struct urtext_shape urtext_shape;
typedef struct urtext_module urtext_module;
typedef struct urtext_surface urtext_surface;
typedef struct urtext_search_state urtext_search_state;

/* A new handle has one reference. These add one and take one away, for any of the above. Null is ignored. */
URTEXT_API void urtext_retain(const void* handle);
URTEXT_API void urtext_release(const void* handle);

/* ---- Results: what they give is constant, and valid while the result lives ---- */

/* How JSON, which is always ASCII, holds a byte that is not UTF-8. */
typedef int32_t urtext_json_style;
enum {
    URTEXT_JSON_LATIN1 = 0,    /* As the command does. Every reader takes it. */
    URTEXT_JSON_SURROGATES = 1 /* As \udc80 to \udcff, so that a name can be passed back exactly. */
};

typedef int32_t urtext_type;
enum {
    URTEXT_U8 = 1,
    URTEXT_I8 = 2,
    URTEXT_U16 = 3,
    URTEXT_I16 = 4,
    URTEXT_U32 = 5,
    URTEXT_I32 = 6,
    URTEXT_F32 = 7,
    URTEXT_F64 = 8
};

/* Rows of numbers, where the library has them. A row's numbers follow one another, the last index fastest. */
typedef struct urtext_array {
    urtext_text name;
    const void* data; /* The first row. */
    size_t count;     /* Of rows. */
    size_t stride;    /* Bytes from one row to the next. */
    urtext_type type;
    uint32_t row_rank; /* How many of `row_shape` count: 0 for one number, 1 for a vector, and so on. */
    size_t row_shape[3];
} urtext_array;

URTEXT_API urtext_status urtext_result_json(const urtext_result* result, urtext_json_style style,
                                            urtext_text* json, urtext_error** error);
/* The faults that the call got past: a list of {file, line?, offset?, message, code, name}. */
URTEXT_API urtext_status urtext_result_warnings(const urtext_result* result, urtext_json_style style,
                                                urtext_text* json, urtext_error** error);
/* URTEXT_NOT_FOUND if there is none of that name. */
URTEXT_API urtext_status urtext_result_array(const urtext_result* result, const char* name, size_t name_size,
                                             const urtext_array** array, urtext_error** error);
URTEXT_API urtext_status urtext_result_array_count(const urtext_result* result, size_t* count,
                                                   urtext_error** error);
URTEXT_API urtext_status urtext_result_array_at(const urtext_result* result, size_t index,
                                                const urtext_array** array, urtext_error** error);

/* What this build has: {version, engines, dialects, jit, formats}. A format is {name, extensions, category}. The
 * categories are level, model, image, media, recording, definitions, archive and other. */
URTEXT_API urtext_status urtext_about(urtext_result** result, urtext_error** error);

/* ---- Progress and cancelling ---- */

/* Is called one at a time, on any thread that does the work. `total` may grow, and a call of several stages
 * counts each from 0. Anything but 0 cancels. */
typedef int32_t (*urtext_progress_callback)(void* user, uint64_t done, uint64_t total);

/* `progress` may be null. */
URTEXT_API urtext_status urtext_monitor_create(urtext_progress_callback progress, void* user,
                                               urtext_monitor** monitor, urtext_error** error);
/* Each call that has this monitor, now or later, soon gives URTEXT_CANCELLED, unless it finishes first. It
 * only sets a flag, and so is safe in a signal handler. */
URTEXT_API urtext_status urtext_monitor_cancel(urtext_monitor* monitor);
/* The latest progress, for a thread that polls. Both are 0 at first. */
URTEXT_API urtext_status urtext_monitor_read(const urtext_monitor* monitor, uint64_t* done, uint64_t* total,
                                             urtext_error** error);

/* ---- Sources of files ---- */

/* What keeps your memory or your file system alive. Given one, a function calls `release` exactly once, on
 * any thread: when no handle needs the thing any more, or before it returns if it fails. `release` may be
 * null. */
typedef struct urtext_owner {
    void* user;
    void (*release)(void* user);
} urtext_owner;

typedef struct urtext_file {
    urtext_text name; /* Whole, such as "maps/dm1.bsp" or "pak0.pk3". */
    const void* data;
    size_t size;
} urtext_file;

/* A game folder or a zip archive on disk. */
URTEXT_API urtext_status urtext_source_from_path(const char* path, size_t path_size, urtext_source** source,
                                                 urtext_error** error);
/* A game folder in memory, whose files may be archives. With an `owner` their content is used in place, and
 * must not change; without, it is copied. `name` is for messages, and should end in the folder's name. */
URTEXT_API urtext_status urtext_source_from_files(const char* name, size_t name_size,
                                                  const urtext_file* files, size_t file_count,
                                                  const urtext_owner* owner, urtext_source** source,
                                                  urtext_error** error);

/* It lasts for one call of a callback. */
typedef struct urtext_reply urtext_reply;

/* Your own file system. Any number of threads may call these at once. Names have "/" between folders, "" is
 * the top folder, and each is followed by a NUL. A status other than URTEXT_OK is a failure, which the call
 * that asked gives as URTEXT_IO, but `stat` gives URTEXT_NOT_FOUND for what does not exist. */
typedef struct urtext_callbacks {
    size_t size;
    /* Sets the one for a file, or the other to 1. */
    urtext_status (*stat)(void* user, const char* name, size_t name_size, uint64_t* file_size,
                          uint32_t* is_folder);
    /* Adds the last part of the name of each file and folder that lies directly in the folder. */
    urtext_status (*list)(void* user, const char* name, size_t name_size, urtext_reply* reply);
    /* Adds the file's content, in any number of pieces. */
    urtext_status (*read)(void* user, const char* name, size_t name_size, urtext_reply* reply);
    /* Adds just `count` bytes from `offset` on. If it is null, an archive is kept in memory whole. */
    urtext_status (*read_part)(void* user, const char* name, size_t name_size, uint64_t offset, size_t count,
                               urtext_reply* reply);
} urtext_callbacks;

/* Copies the bytes. If it fails, so does the callback, whatever that returns. */
URTEXT_API urtext_status urtext_reply_add(urtext_reply* reply, const void* data, size_t size);
/* The callbacks are given the `user` of `owner`, or null without one. */
URTEXT_API urtext_status urtext_source_from_callbacks(const char* name, size_t name_size,
                                                      const urtext_callbacks* callbacks,
                                                      const urtext_owner* owner, urtext_source** source,
                                                      urtext_error** error);

/* ---- Games ---- */

typedef struct urtext_game_options {
    size_t size;
    urtext_text engine;        /* By default it is told from what is mounted, */
    urtext_text dialect;       /* and so is this. urtext_about() lists both. */
    urtext_text entity_filter; /* Quake 4: which of the levels in one map is meant. */
    const int32_t* pure;       /* Search as a client of a pure server with these checksums. */
    size_t pure_count;
    const int32_t* addons; /* id Tech 4: the checksums of the addons to search. */
    size_t addon_count;
    const urtext_text* schemas; /* XNA: the game's own types, as schemas or as the content of its assemblies. */
    size_t schema_count;
    uint32_t all_addons;
    /* Quake 3: the path of a game module that says which model an item has, in place of the game's own. It is
     * only read. */
    urtext_text module;
} urtext_game_options;

/* Game folders and single archives; a later one wins. There may be none. */
URTEXT_API urtext_status urtext_game_mount(const urtext_text* paths, size_t path_count,
                                           const urtext_game_options* options, urtext_game** game,
                                           urtext_error** error);
/* The same for any sources. Such a game never takes a target for a path. */
URTEXT_API urtext_status urtext_game_from_sources(urtext_source* const* sources, size_t source_count,
                                                  const urtext_game_options* options, urtext_game** game,
                                                  urtext_error** error);
/* {engine, dialect}, with what mounting skipped as the warnings. */
URTEXT_API urtext_status urtext_game_about(const urtext_game* game, urtext_result** result,
                                           urtext_error** error);

/* As `urtext ls`. An empty pattern matches all. */
URTEXT_API urtext_status urtext_game_ls(const urtext_game* game, const char* pattern, size_t pattern_size,
                                        urtext_result** result, urtext_error** error);
/* The array "bytes", and the file as ls gives it. It looks only in the game, so any name is safe. */
URTEXT_API urtext_status urtext_game_read(const urtext_game* game, const char* name, size_t name_size,
                                          urtext_result** result, urtext_error** error);
/* As `urtext which`. The list is empty if nothing has the name. */
URTEXT_API urtext_status urtext_game_which(const urtext_game* game, const char* name, size_t name_size,
                                           urtext_result** result, urtext_error** error);
/* As `urtext info`. An empty target is the whole game. */
URTEXT_API urtext_status urtext_game_info(const urtext_game* game, const char* target, size_t target_size,
                                          urtext_result** result, urtext_error** error);

typedef struct urtext_report_options {
    size_t size;
    uint32_t native; /* A Quake 3 map as the engine holds it in memory. */
    uint32_t json;   /* A line of JSON for each record. */
} urtext_report_options;

/* The array "bytes", with what `urtext report` prints. */
URTEXT_API urtext_status urtext_game_report(const urtext_game* game, const char* target, size_t target_size,
                                            const urtext_report_options* options, urtext_result** result,
                                            urtext_error** error);

typedef struct urtext_check_options {
    size_t size;
    urtext_text baseline; /* Leaves out these findings: a line of JSON for each, as `check --json` prints. */
    uint32_t all;         /* Lists each missing file, even if the base game is plainly not mounted. */
    uint32_t jobs;
} urtext_check_options;

/* {findings, files, levels, dialect}, the findings as `urtext check` gives them. An empty target is the whole
 * game. It may also be a pattern, or a folder or an archive, which is mounted over the game. Bad content is a
 * finding, and no error. Progress counts files. */
URTEXT_API urtext_status urtext_game_check(const urtext_game* game, const char* target, size_t target_size,
                                           const urtext_check_options* options, urtext_monitor* monitor,
                                           urtext_result** result, urtext_error** error);
/* As `urtext check --needs`, for a name in the game. Each item also has "followed", which is false if that
 * file may need others that are not known. */
URTEXT_API urtext_status urtext_game_needs(const urtext_game* game, const char* name, size_t name_size,
                                           urtext_result** result, urtext_error** error);
/* The same, less what `base` has, and the array "bytes" with a zip archive of them. `base` may be null. */
URTEXT_API urtext_status urtext_game_pack(const urtext_game* game, const char* name, size_t name_size,
                                          const urtext_game* base, urtext_result** result,
                                          urtext_error** error);

/* ---- Maps, models and textures: docs/c-api.md lists their arrays ---- */

/* A map or a model as its engine holds it, in that engine's units. */
URTEXT_API urtext_status urtext_game_arrays(const urtext_game* game, const char* target, size_t target_size,
                                            urtext_result** result, urtext_error** error);

/* An id Tech 4 .proc or static model as the engine finishes it: with back sides, tangents and silhouettes. */
URTEXT_API urtext_status urtext_game_finished(const urtext_game* game, const char* target, size_t target_size,
                                              urtext_result** result, urtext_error** error);

/* As a mip level: decode none. */
#define URTEXT_NO_PIXELS (-1)

/* An image of any format, or the first texture of an XNA asset: {kind, texels, width, height, depth, faces,
 * levels, alpha}. The arrays "levels.0" and so on are its texels as stored. "pixels" is that mip level as
 * rows of RGBA from the top, a cube's faces or a volume's slices one below the other. */
URTEXT_API urtext_status urtext_game_texture(const urtext_game* game, const char* target, size_t target_size,
                                             int32_t mip_level, urtext_result** result, urtext_error** error);

typedef struct urtext_scene_options {
    size_t size;
    const urtext_text* animations; /* For an MD5 mesh, in place of its own. */
    size_t animation_count;
    uint32_t collision; /* A level's collision geometry, in place of what is drawn. */
    uint32_t jobs;
    uint32_t animated; /* An id Tech 4 level's characters get skins and animations. */
} urtext_scene_options;

/* A list of the targets that have a scene: the levels, then Quake 3's players or id Tech 4's declared models, then the files of
 * models, with every XNB. */
URTEXT_API urtext_status urtext_game_scenes(const urtext_game* game, urtext_result** result, urtext_error** error);

/* A level or a model of any format as nodes, triangles, materials and pictures, in metres with y up. */
URTEXT_API urtext_status urtext_game_scene(const urtext_game* game, const char* target, size_t target_size,
                                           const urtext_scene_options* options, urtext_monitor* monitor,
                                           urtext_result** result, urtext_error** error);

typedef struct urtext_export_options {
    size_t size;
    urtext_text extension; /* Such as ".png": only files of that kind. By default all that it takes. */
    const urtext_scene_options* scene;
    uint32_t keep_premultiplied; /* Leaves XNA's texels as they are. */
    urtext_text stem; /* For the extension ".gltf": what its files' names will start with. By default the target's. */
    uint32_t unbaked; /* Keeps a level's own triangles, with its lightmaps apart. */
} urtext_export_options;

/* As `urtext export`, but into memory. Each file is an array, named by what follows the target's stem:
 * ".glb", or ".2.png" for one of many. {failures} describes the parts that could not be converted, where
 * others could. */
URTEXT_API urtext_status urtext_game_export(const urtext_game* game, const char* target, size_t target_size,
                                            const urtext_export_options* options, urtext_monitor* monitor,
                                            urtext_result** result, urtext_error** error);

/* The array "bytes", with a PNG file. `pixels` are rows of RGBA from the top, `pixels_size` bytes in all. */
URTEXT_API urtext_status urtext_encode_png(const void* pixels, size_t pixels_size, uint32_t width,
                                           uint32_t height, urtext_result** result, urtext_error** error);

/* ---- XNA's content both ways ---- */

/* As `urtext xnb unpack`, but into memory. Each file is an array under its name, the JSON first. */
URTEXT_API urtext_status urtext_game_unpack_xnb(const urtext_game* game, const char* target, size_t target_size,
                                                urtext_result** result, urtext_error** error);

typedef int32_t urtext_compression;
enum {
    URTEXT_COMPRESSION_AS_BEFORE = 0, /* LZ4 if the asset had that, and otherwise none. */
    URTEXT_COMPRESSION_NONE = 1,
    URTEXT_COMPRESSION_LZ4 = 2
};

typedef struct urtext_xnb_options {
    size_t size;
    urtext_text platform; /* The letter for a new PNG or WAV. By default "w". */
    int32_t version;      /* Its version. By default 5, which is XNA 4's. */
    urtext_compression compression;
} urtext_xnb_options;

/* The array "bytes", with an XNB file. The target is an unpacked asset's JSON, whose other files lie beside it,
 * or a PNG or a WAV. */
URTEXT_API urtext_status urtext_game_pack_xnb(const urtext_game* game, const char* target, size_t target_size,
                                              const urtext_xnb_options* options, urtext_result** result, urtext_error** error);

/* The array "text", with the schema of a game's types. Each of `assemblies` is the content of an .exe or a .dll. */
URTEXT_API urtext_status urtext_xnb_schema(const urtext_text* assemblies, size_t assembly_count, urtext_result** result, urtext_error** error);

/* ---- Levels ---- */

typedef int32_t urtext_role;
enum {
    URTEXT_SINGLEPLAYER = 0,
    URTEXT_MULTIPLAYER = 1,
    URTEXT_DEDICATED = 2 /* Loads nothing for drawing, and no sound. */
};

typedef int32_t urtext_cache_use;
enum {
    URTEXT_CACHE_READ_WRITE = 0,
    URTEXT_CACHE_READ_ONLY = 1,
    URTEXT_CACHE_WRITE_ONLY = 2,
    URTEXT_CACHE_OFF = 3
};

typedef struct urtext_level_options {
    size_t size;
    urtext_text cache_folder;    /* By default urtext/levels in the user's cache folder. */
    const urtext_pair* settings; /* Those of docs/levels.md, or your own. */
    size_t setting_count;
    uint64_t cache_bytes; /* Beyond it the least recently used files go. By default 4 GiB. */
    urtext_cache_use cache;
    urtext_role role;
    uint32_t explain; /* Notes why each record was a miss. */
    uint32_t jobs;
} urtext_level_options;

/* Loads a level with all that it needs, and has written the cache when it returns. Progress counts assets. */
URTEXT_API urtext_status urtext_game_load(const urtext_game* game, const char* target, size_t target_size,
                                          const urtext_level_options* options, urtext_monitor* monitor,
                                          urtext_level** level, urtext_error** error);
/* As `urtext load`, with what the level lacks as the warnings. Its digest takes a pass over all the assets.
 */
URTEXT_API urtext_status urtext_level_info(const urtext_level* level, urtext_result** result,
                                           urtext_error** error);
/* These are as the game's functions of the same names. Arrays and texels lie in the cache's mapped files. */
URTEXT_API urtext_status urtext_level_arrays(const urtext_level* level, urtext_result** result,
                                             urtext_error** error);
URTEXT_API urtext_status urtext_level_scene(const urtext_level* level, uint32_t collision,
                                            urtext_result** result, urtext_error** error);
URTEXT_API urtext_status urtext_level_texture(const urtext_level* level, const char* name, size_t name_size,
                                              int32_t mip_level, urtext_result** result,
                                              urtext_error** error);
/* A list of the names that urtext_level_texture() takes. */
URTEXT_API urtext_status urtext_level_texture_names(const urtext_level* level, urtext_result** result,
                                                    urtext_error** error);

/* ---- Collision in Quake 3 and id Tech 4, in game units with z up ---- */

/* Quake 3's commonest contents and masks. urtext/quake3/bsp.hpp has all. */
enum {
    URTEXT_CONTENTS_SOLID = 0x1,
    URTEXT_CONTENTS_LAVA = 0x8,
    URTEXT_CONTENTS_SLIME = 0x10,
    URTEXT_CONTENTS_WATER = 0x20,
    URTEXT_MASK_PLAYER = 0x2010001,
    URTEXT_MASK_SHOT = 0x6000001,
    URTEXT_MASK_ALL = -1
};

/* In id Tech 4 solid is the same, and the others differ. urtext/idtech4/contents.hpp has all. */
enum { URTEXT_IDTECH4_MASK_PLAYER = 0x109 };

/* Values that you supply: one for each item of a batch, or with a `count` of 1 one for all. With a `count` of
 * 0 they are absent. They need no alignment. */
typedef struct urtext_input {
    const void* data;
    size_t count;
    size_t stride; /* Bytes from one to the next, or 0 if they follow one another. */
} urtext_input;

/* Room for `count` answers, which must not overlap anything else. With a `count` of 0 they are not wanted. */
typedef struct urtext_output {
    void* data;
    size_t count;
    size_t stride;
} urtext_output;

/* The world of a map or a level, or an id Tech 4 .cm or static model. What the engine would build is built. */
URTEXT_API urtext_status urtext_game_collision(const urtext_game* game, const char* target,
                                               size_t target_size, urtext_collision** collision,
                                               urtext_error** error);
URTEXT_API urtext_status urtext_level_collision(const urtext_level* level, urtext_collision** collision,
                                                urtext_error** error);
/* A door, a lift or a trigger of the same map. An entity names model 3 as "*3". */
URTEXT_API urtext_status urtext_collision_model(const urtext_collision* collision, int32_t index,
                                                urtext_collision** model, urtext_error** error);
/* In id Tech 4, by an entity's "model" key. */
URTEXT_API urtext_status urtext_collision_named_model(const urtext_collision* collision, const char* name,
                                                      size_t name_size, urtext_collision** model,
                                                      urtext_error** error);
/* This model's {mins, maxs}, the map's {models}, and its warnings. Quake 3 adds the map's {clusters, areas},
 * and id Tech 4 the model's {name, materials}. */
URTEXT_API urtext_status urtext_collision_info(const urtext_collision* collision, urtext_result** result,
                                               urtext_error** error);

/* As `urtext query`, in the whole map: the array "text", with a line for each query. The state of portals, and the
 * shapes that the lines define, last for this call. */
URTEXT_API urtext_status urtext_collision_query(const urtext_collision* collision, const char* lines,
                                                size_t lines_size, urtext_result** result, urtext_error** error);

/* Any floats are safe to pass. */
typedef struct urtext_traces {
    size_t size;
    size_t count;
    urtext_input starts;   /* float[3] */
    urtext_input ends;     /* float[3] */
    urtext_input mins;     /* float[3]: the box around the moving point. By default a ray. */
    urtext_input maxs;     /* float[3] */
    urtext_input masks;    /* int32_t: the contents that block. By default solid. */
    urtext_input capsules; /* uint8_t: if not 0, the upright capsule inside the box moves. */
    urtext_input origins;  /* float[3]: where an entity has put the model, */
    urtext_input angles;   /* float[3]: and its pitch, yaw and roll in degrees. */
    uint32_t jobs;
} urtext_traces;

typedef struct urtext_hits {
    size_t size;
    urtext_output fraction;      /* float: how much of the move was made. */
    urtext_output end;           /* float[3]: where it stopped, just short of what it hit. */
    urtext_output normal;        /* float[3]: of the plane that it hit, */
    urtext_output dist;          /* float: and that plane's distance, in the model's own space. */
    urtext_output surface_flags; /* int32_t */
    urtext_output contents;      /* int32_t */
    urtext_output start_solid;   /* uint8_t: it starts inside a brush. */
    urtext_output all_solid;     /* uint8_t: it never leaves that. */
} urtext_hits;

/* The engine's answers, bit for bit, if the calling thread rounds to nearest and keeps denormals, as it does
 * by default. Up to 512 traces take no thread, and in Quake 3 no memory. After a cancellation only some
 * answers are written. id Tech 4 has no capsules, leaves `surface_flags` and the two flags 0, and gives the
 * plane in the world's space. */
URTEXT_API urtext_status urtext_collision_trace(const urtext_collision* collision,
                                                const urtext_traces* traces, const urtext_hits* hits,
                                                urtext_monitor* monitor, urtext_error** error);

typedef struct urtext_points {
    size_t size;
    size_t count;
    urtext_input positions; /* float[3] */
    urtext_input origins;   /* As for traces. */
    urtext_input angles;
    uint32_t jobs;
} urtext_points;

/* For each point an int32_t: the contents of all brushes that hold it, ORed. In id Tech 4, of the first. */
URTEXT_API urtext_status urtext_collision_contents(const urtext_collision* collision,
                                                   const urtext_points* points, const urtext_output* contents,
                                                   urtext_monitor* monitor, urtext_error** error);

/* ---- id Tech 4's shapes: docs/idtech4-collision.md ---- */

/* "box", "octahedron" and "dodecahedron" take mins and maxs; "cylinder" and "cone" those and a count of
 * sides; "bone" a length and a width; "polygon" three numbers for each corner. */
URTEXT_API urtext_status urtext_shape_create(const char* kind, size_t kind_size, const float* numbers,
                                             size_t count, urtext_shape** shape, urtext_error** error);
/* The shape as a model for others to hit. */
URTEXT_API urtext_status urtext_shape_collision(const urtext_shape* shape, urtext_collision** collision,
                                                urtext_error** error);

/* A function reads only the inputs that it names, and the first five. Any floats are safe to pass. */
typedef struct urtext_moves {
    size_t size;
    size_t count;
    const urtext_shape* shape; /* Null for a point. */
    urtext_input starts;       /* float[3] */
    urtext_input axes;         /* float[3][3]: row i is where the shape's axis i points. By default unturned. */
    urtext_input masks;        /* int32_t: the contents that block. By default solid. */
    urtext_input origins;      /* float[3]: where an entity has put the model, */
    urtext_input model_axes;   /* float[3][3]: and how it has turned it. */
    urtext_input ends;         /* float[3] */
    urtext_input pivots;       /* float[3] */
    urtext_input directions;   /* float[3], of length 1 */
    urtext_input degrees;      /* float */
    urtext_input depths;       /* float */
    uint32_t jobs;
} urtext_moves;

typedef struct urtext_stops {
    size_t size;
    urtext_output fraction; /* float: how much of the move was made. */
    urtext_output end;      /* float[3] */
    urtext_output end_axis; /* float[3][3] */
} urtext_stops;

enum {
    URTEXT_TOUCH_NONE = 0,
    URTEXT_TOUCH_EDGE = 1,         /* Of the model, and one of the shape. */
    URTEXT_TOUCH_MODEL_VERTEX = 2, /* And a face of the shape. */
    URTEXT_TOUCH_SHAPE_VERTEX = 3  /* Or the point, and a polygon or a brush. */
};

typedef struct urtext_touches {
    size_t size;
    urtext_output kind;          /* int32_t: one of the above. */
    urtext_output contents;      /* int32_t */
    urtext_output normal;        /* float[3] */
    urtext_output dist;          /* float */
    urtext_output point;         /* float[3] */
    urtext_output model_feature; /* int32_t: the number of its edge, vertex or polygon. */
    urtext_output shape_feature; /* int32_t: the number of its edge, face or vertex. */
    urtext_output material;      /* int32_t: among the model's "materials", or -1. */
} urtext_touches;

/* These four are as exact as urtext_collision_trace(). `stops` and `touches` may be null. */

/* Straight to `ends`. */
URTEXT_API urtext_status urtext_collision_sweep(const urtext_collision* collision, const urtext_moves* moves,
                                                const urtext_stops* stops, const urtext_touches* touches,
                                                urtext_monitor* monitor, urtext_error** error);
/* By `degrees` about the lines through `pivots` along `directions`. */
URTEXT_API urtext_status urtext_collision_rotate(const urtext_collision* collision, const urtext_moves* moves,
                                                 const urtext_stops* stops, const urtext_touches* touches,
                                                 urtext_monitor* monitor, urtext_error** error);
/* For each start an int32_t: the contents of the first thing that the shape overlaps there. */
URTEXT_API urtext_status urtext_collision_overlap(const urtext_collision* collision,
                                                  const urtext_moves* moves, const urtext_output* contents,
                                                  urtext_monitor* monitor, urtext_error** error);
/* Up to `most` things that each meets within `depths` along `directions`. `counts` gets a uint32_t for each
 * move. `touches` needs room for count * most, and those of move i start at i * most. */
URTEXT_API urtext_status urtext_collision_contacts(const urtext_collision* collision,
                                                   const urtext_moves* moves, uint32_t most,
                                                   const urtext_output* counts, const urtext_touches* touches,
                                                   urtext_monitor* monitor, urtext_error** error);

/* As `urtext cm build`: the array "bytes", with the text of a .cm. */
URTEXT_API urtext_status urtext_game_build_cm(const urtext_game* game, const char* target, size_t target_size,
                                              uint32_t jobs, urtext_result** result, urtext_error** error);

/* ---- Quake 3's game modules ---- */

typedef struct urtext_vm_options {
    size_t size;
    int64_t budget; /* Instructions, roughly, after which a call ends: by default 10^10, or -1 for never. */
    uint32_t interpret; /* In place of the JIT. The results are the same. */
} urtext_vm_options;

/* Verifies and translates a QVM. `symbols` is the target of a .map file; if empty, one beside the module. */
URTEXT_API urtext_status urtext_game_module(const urtext_game* game, const char* target, size_t target_size,
                                            const char* symbols, size_t symbols_size,
                                            const urtext_vm_options* options, urtext_module** module,
                                            urtext_error** error);
/* {procedures, variables}: the numbers and addresses of its symbols, by name. */
URTEXT_API urtext_status urtext_module_info(const urtext_module* module, urtext_result** result,
                                            urtext_error** error);
/* As `urtext qvm call`. `call` is one line of its --cases, such as {"procedure": "atoi", "arguments":
 * ["12"]}, in which a file is {"text": ...} or {"hex": ...} and never a path. Each call starts from the
 * module's initial memory, and the calls of one handle take turns. If the module fails, the status is still
 * URTEXT_OK: the JSON has "fault" in place of "result", and what was done until then. Progress counts the
 * budget. */
URTEXT_API urtext_status urtext_module_call(urtext_module* module, const char* call, size_t call_size,
                                            urtext_monitor* monitor, urtext_result** result,
                                            urtext_error** error);

/* Is called on the thread that made the call. The text lasts until it returns. */
typedef void (*urtext_print_callback)(void* user, const char* text, size_t text_size);

typedef struct urtext_play_options {
    size_t size;
    /* A path: by default the game's vm/qagame.qvm. A native library is not confined as a QVM is. */
    urtext_text module;
    /* Where the module's files go. By default they are discarded. It may not overlap what is mounted. */
    urtext_text home;
    const urtext_vm_options* vm;
    const int32_t* seed;         /* By default 12345. */
    urtext_print_callback print; /* Is given the game's console, in the pieces in which it is printed. */
    void* user;
    uint32_t states; /* Adds the array "states", the table of `play --states`. */
    const int32_t* demo_slot; /* Whose view the demo shows. By default the first player's. */
    uint32_t demo; /* Adds the array "demo", as `play --demo` writes it for the protocols 66 to 71. */
} urtext_play_options;

/* As `urtext play`, for the text of a scenario: {frames, expectations, failures}, and "failed" with what did
 * not hold, in the form of warnings. A module that fails gives URTEXT_FAULT. Progress counts frames. */
URTEXT_API urtext_status urtext_game_play(const urtext_game* game, const char* scenario, size_t scenario_size,
                                          const urtext_play_options* options, urtext_monitor* monitor,
                                          urtext_result** result, urtext_error** error);

/* ---- Quake 3's demos. urtext_game_info() has their players, chat and kills ---- */

/* As `urtext demo states`: an array of single numbers for each column, and {protocol, ending, bytes_read}. A
 * row is a snapshot, or with `entities` one entity of one. A demo that is cut or damaged gives all that came
 * before, with a warning. */
URTEXT_API urtext_status urtext_game_demo_states(const urtext_game* game, const char* target,
                                                 size_t target_size, uint32_t entities, urtext_result** result,
                                                 urtext_error** error);
/* As `urtext demo cut`: the array "bytes", and {protocol, snapshots}. `from` and `to` are milliseconds since
 * the demo's start, and both count. */
URTEXT_API urtext_status urtext_game_demo_cut(const urtext_game* game, const char* target, size_t target_size,
                                              int32_t from, int32_t to, urtext_result** result,
                                              urtext_error** error);

/* ---- Urban Terror's saved state, as the verbs under `urtext urt` ---- */

URTEXT_API urtext_status urtext_urt_userinfo(const char* info, size_t info_size, const urtext_text* keys,
                                             size_t key_count, urtext_result** result, urtext_error** error);
URTEXT_API urtext_status urtext_urt_scan(const char* format, size_t format_size, const char* text,
                                         size_t text_size, urtext_result** result, urtext_error** error);

typedef struct urtext_session_options {
    size_t size;
    urtext_text ignore;       /* The cvar sessIgnoreN. */
    int32_t before[4];        /* The client's old integers 2 to 5. */
    int32_t stack[4];         /* What the stack holds for integers 6 to 9. */
    uint32_t team_conditions; /* The ninth integer's two conditions hold. */
} urtext_session_options;

/* For the text of the cvar sessionN. */
URTEXT_API urtext_status urtext_urt_session(const char* session, size_t session_size,
                                            const urtext_session_options* options, urtext_result** result,
                                            urtext_error** error);
/* For the content of a .pos file. One that the game refuses is no error. */
URTEXT_API urtext_status urtext_urt_position(const char* content, size_t content_size, urtext_result** result,
                                             urtext_error** error);
/* A list for all those in a `positions` folder. One that cannot be judged is a warning. */
URTEXT_API urtext_status urtext_urt_positions(const urtext_source* folder, urtext_result** result,
                                              urtext_error** error);

typedef struct urtext_position_edit {
    size_t size;
    const float* origin; /* Three numbers, as are the angles. What is null keeps its old text. */
    const float* angles;
    const urtext_text* name;
} urtext_position_edit;

/* The array "bytes", with a .pos file that the game loads. `old` may be empty. */
URTEXT_API urtext_status urtext_urt_edit_position(const char* old, size_t old_size,
                                                  const urtext_position_edit* edit, urtext_result** result,
                                                  urtext_error** error);

/* ---- Factorio, in tiles with x to the east and y to the south ---- */

/* As `urtext factorio decode`, for a map exchange string. */
URTEXT_API urtext_status urtext_factorio_decode(const char* exchange, size_t exchange_size,
                                                urtext_result** result, urtext_error** error);
/* The reverse, from that JSON to "exchange". */
URTEXT_API urtext_status urtext_factorio_encode(const char* json, size_t json_size, urtext_result** result,
                                                urtext_error** error);

typedef struct urtext_surface_options {
    size_t size;
    urtext_text planet;      /* By default "nauvis". */
    urtext_text exchange;    /* A string with the seed and the settings, in place of `seed` and `preset`. */
    urtext_text preset;      /* Such as "rail-world". */
    urtext_text data;        /* The JSON that `factorio --dump-data` writes, for all definitions. */
    urtext_text definitions; /* Lines of `name = expression`, which add or replace. */
    const urtext_pair* settings; /* As for --set, such as "control:water:size" and "2". */
    size_t setting_count;
    uint32_t seed; /* The map's. */
    /* The JSON of a map-gen-settings.json, in place of `preset`. A `seed` other than 0 replaces its seed. */
    urtext_text map_gen_settings;
    urtext_text game;         /* The path of an install or of its data folder, in place of `data`. */
    urtext_text mods;         /* With `game`, the path of a folder of mods. */
    urtext_text cache_folder; /* For the result of `game`. By default that of the level cache. */
    uint32_t no_cache;
} urtext_surface_options;

/* One planet with one seed. */
URTEXT_API urtext_status urtext_factorio_surface(const urtext_surface_options* options,
                                                 urtext_surface** surface, urtext_error** error);
/* The settings in force, as --show-settings prints them, and the warnings about its string and mods. */
URTEXT_API urtext_status urtext_surface_settings(const urtext_surface* surface, urtext_result** result,
                                                 urtext_error** error);
/* As `urtext factorio settings`: the map-gen-settings.json from which the game makes this map. */
URTEXT_API urtext_status urtext_surface_map_gen_settings(const urtext_surface* surface,
                                                         urtext_result** result, urtext_error** error);
/* {exchange}: the map exchange string for this map. What the options leave alone stays as in their string, or else
 * has the game's defaults. It takes no preset. Like the last, it is for the whole map, and so needs Nauvis. */
URTEXT_API urtext_status urtext_surface_exchange(const urtext_surface* surface, urtext_result** result,
                                                 urtext_error** error);
/* For a dialog: {seed, planets, sliders}. Each slider that acts on this planet is {key, control, name, value, least,
 * most}, and its key is that of a setting. */
URTEXT_API urtext_status urtext_surface_choices(const urtext_surface* surface, urtext_result** result,
                                                urtext_error** error);

/* x0 <= x < x1 and y0 <= y < y1. It has at most 2^28 tiles, or for a preview so many pixels. */
typedef struct urtext_area {
    int32_t x0;
    int32_t y0;
    int32_t x1;
    int32_t y1;
} urtext_area;

/* The array "values": a noise expression, such as "elevation", at each tile, with a row for each y. */
URTEXT_API urtext_status urtext_surface_field(const urtext_surface* surface, const char* expression,
                                              size_t expression_size, const urtext_area* area, uint32_t jobs,
                                              urtext_monitor* monitor, urtext_result** result,
                                              urtext_error** error);
/* The array "values", as `urtext factorio eval` gives them at `points`, each a float[2]. */
URTEXT_API urtext_status urtext_surface_eval(const urtext_surface* surface, const char* expression,
                                             size_t expression_size, const urtext_input* points,
                                             uint32_t on_lattice, urtext_monitor* monitor,
                                             urtext_result** result, urtext_error** error);

enum {
    URTEXT_ENTITY_RESOURCE = 1,
    URTEXT_ENTITY_TREE = 2,
    URTEXT_ENTITY_NEST = 4,
    URTEXT_ENTITY_WORM = 8,
    URTEXT_ENTITY_CLIFF = 16,
    URTEXT_ENTITY_CRATER = 32,
    URTEXT_ENTITY_OTHER = 64 /* Such as rocks, fish and ruins. */
};

typedef struct urtext_map_options {
    size_t size;
    uint32_t kinds;       /* Of the entities; by default all. Resources alone are much faster to find. */
    uint32_t uncorrected; /* The tiles as the preview has them, before the game corrects their borders. */
    uint32_t isolated;    /* As in a game that was asked for only the chunks that touch the area. */
    uint32_t jobs;
} urtext_map_options;

/* The array "tiles", with a row for each y, of indices into {names}. */
URTEXT_API urtext_status urtext_surface_tiles(const urtext_surface* surface, const urtext_area* area,
                                              const urtext_map_options* options, urtext_monitor* monitor,
                                              urtext_result** result, urtext_error** error);
/* The arrays "x", "y", "prototype", "amount" and "orientation", by y and then x. A prototype is an index into
 * {names} and {kinds}. The amount is 0 but for a resource. A cliff or a crater's piece has an index into
 * {orientations}, and any other entity has -1. */
URTEXT_API urtext_status urtext_surface_entities(const urtext_surface* surface, const urtext_area* area,
                                                 const urtext_map_options* options, urtext_monitor* monitor,
                                                 urtext_result** result, urtext_error** error);

typedef int32_t urtext_stage;
enum {
    URTEXT_STAGE_MAP = 0,     /* The cliffs that stand in the game. */
    URTEXT_STAGE_PREVIEW = 1, /* Those that its preview shows. */
    URTEXT_STAGE_QUEUE = 2    /* Those that the fields ask for. */
};

typedef struct urtext_cliff_options {
    size_t size;
    urtext_stage stage;
    uint32_t isolated; /* As in a game that has generated only the chunks that touch the area. */
    uint32_t jobs;
} urtext_cliff_options;

/* The arrays "x", "y" and "orientation", by y and then x. The last are indices into {orientations}. */
URTEXT_API urtext_status urtext_surface_cliffs(const urtext_surface* surface, const urtext_area* area,
                                               const urtext_cliff_options* options, urtext_monitor* monitor,
                                               urtext_result** result, urtext_error** error);
/* As `urtext factorio cliffs --trace`: all that decided the cell which holds the position. */
URTEXT_API urtext_status urtext_surface_trace_cliff(const urtext_surface* surface, double x, double y,
                                                    const urtext_cliff_options* options,
                                                    urtext_result** result, urtext_error** error);

enum {
    URTEXT_LAYER_TERRAIN = 1,
    URTEXT_LAYER_CLIFFS = 2,
    URTEXT_LAYER_RESOURCES = 4,
    URTEXT_LAYER_TREES = 8,
    URTEXT_LAYER_ROCKS = 16,
    URTEXT_LAYER_ENEMIES = 32,
    URTEXT_LAYER_ALL = 63
};

typedef struct urtext_preview_options {
    size_t size;
    urtext_text expression; /* Draws its values in place of the terrain. */
    const float* range;     /* Two values, for the ends of its colours. By default the least and greatest. */
    uint32_t legend;        /* Adds rows below with those colours. */
    uint32_t on_lattice;    /* Samples it as cliffs do. */
    uint32_t layers;        /* By default the first three, or none over an expression. */
    uint32_t tiles_per_pixel; /* Up to 64, as is the next. By default 1. */
    uint32_t pixels_per_tile;
    uint32_t joins_up; /* Unlike the game, draws what reaches beyond the image's chunks. */
    uint32_t jobs;
} urtext_preview_options;

/* The array "pixels", as rows of RGBA. For an expression, {low, high} is the range of its colours. */
URTEXT_API urtext_status urtext_surface_preview(const urtext_surface* surface, const urtext_area* area,
                                                const urtext_preview_options* options,
                                                urtext_monitor* monitor, urtext_result** result,
                                                urtext_error** error);
/* As `urtext factorio preview --quantities`, for the entities of `layers`, which are by default all. */
URTEXT_API urtext_status urtext_surface_quantities(const urtext_surface* surface, const urtext_area* area,
                                                   const urtext_preview_options* options,
                                                   urtext_monitor* monitor, urtext_result** result,
                                                   urtext_error** error);

/* Is given each hit as it is found, in order and one at a time, on any thread that does the work. */
typedef void (*urtext_hit_callback)(void* user, uint32_t seed, const double* measured, size_t measured_count);

typedef struct urtext_search {
    size_t size;
    const urtext_text* conditions; /* Such as "amount(coal) > 2M within 300", in any order. */
    size_t condition_count;
    urtext_hit_callback found; /* May be null. */
    void* user;
    uint32_t first_seed; /* The map seeds first, first + stride and so on, up to and with the last. */
    uint32_t last_seed;
    uint32_t stride; /* By default 1. */
    uint32_t limit;  /* Stops after so many hits. Without it, more than 2^20 are URTEXT_LIMIT. */
    int32_t center_x;
    int32_t center_y;
    int32_t radius; /* For a condition that names none. By default 256. */
    int32_t step;   /* Measures every so many tiles: 1, which is the default, 2, 4, 8, 16 or 32. */
    urtext_stage stage;
    uint32_t jobs;
    urtext_text state; /* If not empty, a file that keeps the progress. The same search resumes from it. */
    uint32_t no_fast_stages; /* Tests every seed in full. The hits are the same. */
} urtext_search;

/* As `urtext factorio search`, with the surface's settings and other seeds. Progress counts seeds. */
URTEXT_API urtext_status urtext_surface_search(const urtext_surface* surface, const urtext_search* search,
                                               urtext_monitor* monitor, urtext_result** result,
                                               urtext_error** error);

/* For a search whose parts run elsewhere: opens or makes the file `search->state`. One of another search is
   URTEXT_INVALID_ARGUMENT. */
URTEXT_API urtext_status urtext_surface_search_state(const urtext_surface* surface, const urtext_search* search,
                                                     urtext_search_state** state, urtext_error** error);
/* {tried, hits}: how many seeds are done, and their hits up to the search's limit. */
URTEXT_API urtext_status urtext_search_state_read(const urtext_search_state* state, urtext_result** result,
                                                  urtext_error** error);
/* Notes that the search has come as far as `seed`, which is a hit if it has any values. Seeds must rise, and no
   hit may be left out. */
URTEXT_API urtext_status urtext_search_state_add(urtext_search_state* state, uint32_t seed, const double* measured,
                                                 size_t measured_count, urtext_error** error);

#ifdef __cplusplus
}
#endif
/* NOLINTEND */

#endif
