/* Refract: compiles HLSL to WGSL, GLSL and MSL.
 *
 * The library touches no file, environment variable or global state, never exits or throws, and
 * needs 256 KiB of stack. Any number of threads may call it at once. */
#ifndef REFRACT_H
#define REFRACT_H

#include <stddef.h>
#include <stdint.h>

#define REFRACT_VERSION "0.1.0"

#if defined(__GNUC__) && !defined(_WIN32)
#define REFRACT_API __attribute__((visibility("default")))
#else
#define REFRACT_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* In a result, a zero byte follows the `size` bytes. */
typedef struct refract_text {
  const char* data;
  size_t size;
} refract_text;

typedef enum refract_file_status {
  REFRACT_FILE_FOUND,
  REFRACT_FILE_MISSING,
  REFRACT_FILE_UNREADABLE /* The text is the reason. */
} refract_file_status;

/* Zero-initialize it, then set what you need. */
typedef struct refract_job {
  /* As on the command line, without the program's name. */
  const char* const* arguments;
  size_t argument_count;

  /* If set, the text of the input file that the arguments name. */
  refract_text source;

  /* Reads the input, includes and response files, each once. The text need only last until the next
   * call. With no callback, every file is missing. */
  refract_file_status (*read_file)(void* file_context, const char* path, refract_text* text);
  /* Optional: a path that exists and differs from `path` only in case, or null. */
  const char* (*correct_case)(void* file_context, const char* path);
  void* file_context;

  /* Set both or neither (for malloc and free). `allocate` gives 8-byte-aligned blocks, or null. */
  void* (*allocate)(void* allocator_context, size_t size);
  void (*release)(void* allocator_context, void* block, size_t size);
  void* allocator_context;
  /* The most bytes to hold at once; zero for no limit. */
  size_t memory_cap;

  /* Optional, for `--variant`: calls `task` once for each index below `count`, on any threads, and
   * returns when all have. The allocator must then be thread-safe; file callbacks still come one at a time.
   */
  void (*parallel_for)(void* parallel_context, size_t count, void (*task)(void* task_context, size_t index),
                       void* task_context);
  void* parallel_context;

  /* Nonzero colours `messages`, unless the arguments say otherwise. */
  int has_color;
} refract_job;

typedef enum refract_status {
  REFRACT_OK,
  REFRACT_SHADER_ERROR,
  REFRACT_USAGE_ERROR, /* Bad arguments, or an input that cannot be read. */
  REFRACT_OUT_OF_MEMORY
} refract_status;

typedef enum refract_output_kind {
  REFRACT_OUTPUT_CODE,
  REFRACT_OUTPUT_REFLECTION,
  REFRACT_OUTPUT_BINDINGS,
  REFRACT_OUTPUT_DEPFILE,
  REFRACT_OUTPUT_MANIFEST,
  REFRACT_OUTPUT_OTHER /* Preprocessed text, dumps, help, and -Fh's header. */
} refract_output_kind;

typedef struct refract_output {
  refract_output_kind kind;
  const char* path;   /* Where the arguments send it; "-" is standard output. */
  const char* target; /* Of code, as `--target` spells it; otherwise empty. */
  const char* entry;  /* Of code that holds one entry point of several; otherwise empty. */
  refract_text text;
} refract_output;

typedef enum refract_severity { REFRACT_ERROR, REFRACT_WARNING, REFRACT_NOTE } refract_severity;

/* Notes follow the error or warning that they explain. */
typedef struct refract_diagnostic {
  refract_severity severity;
  const char* code; /* Stable; empty for a note. */
  const char* message;
  const char* file; /* Empty, with line zero, for one that has no location. */
  uint32_t line;
  uint32_t column;
} refract_diagnostic;

typedef struct refract_result {
  refract_status status;
  /* None unless the status is REFRACT_OK. The library writes no file: that is the caller's job. */
  const refract_output* outputs;
  size_t output_count;
  const refract_diagnostic* diagnostics;
  size_t diagnostic_count;
  /* The diagnostics as the command line prints them. */
  refract_text messages;
  /* Each file that `read_file` found, whatever the status. */
  const char* const* dependencies;
  size_t dependency_count;
  /* Nonzero if the arguments have `--watch`, which is also the caller's job. */
  int watches;
} refract_result;

/* Never null. The result owns all that it points to. */
REFRACT_API const refract_result* refract_compile(const refract_job* job);

REFRACT_API void refract_free(const refract_result* result);

#ifdef __cplusplus
}
#endif

#endif
