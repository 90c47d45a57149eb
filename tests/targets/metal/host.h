// What the stand-in for Metal's library asks of the program that runs a shader.
#pragma once

namespace stand_in {

constexpr unsigned kSimdWidth = 32;
constexpr int kUndefinedBits = 0x5AD;

/// The number of a block of the job's memory. Zero is an argument that nothing is bound to.
struct Handle {
  unsigned block;
};

/// Starts a texture's block. Four words for each texel follow, level by level, samples innermost.
struct Image {
  unsigned size[3];  // The third counts slices, layers or faces.
  unsigned levels;
  unsigned samples;
  unsigned channels;
  unsigned opaque_alpha;  // The bits of one.
  unsigned unused;
};

enum Dimension { k1D, k2D, k3D, kCube };
enum LookupKind { kSample = 0, kGather = 1, kCompare = 2, kLevels = 4 };

struct Texel {
  Handle texture;
  Dimension dimension;
  unsigned at[3];
  unsigned level;
  unsigned sample;
};

struct Lookup {
  Handle texture;
  Handle sampler;
  Dimension dimension;
  int kind;
  bool is_real;
  bool has_level;
  bool has_gradients;
  float at[3];
  unsigned layer;
  int offset[3];
  int channel;
  float reference;
  float level;
  float bias;
  float min_level;
  float gradients[2][3];
};

/// What the lanes of a SIMD-group offered each other.
struct Lanes {
  unsigned running;
  unsigned voting;  // Those that are not helpers.
  unsigned char values[kSimdWidth][16];
};

extern "C" {

// host.cpp
[[noreturn]] void fail(const char* message);
char* block_of(Handle handle);
unsigned lane_index();
bool is_helper();
bool is_fragment();
void require_fragment();
void discard();
void wait_for_group();
const Lanes* exchange(const void* value, unsigned size);
/// True of every other call by one thread.
bool fails_spuriously();

// sampling.cpp. A texel is four words.
const Image* image_of(Handle texture);
void read_texel(const Texel* texel, void* words);
/// One that `needs_fence` cannot be read until `publish_texels`, or the end of the run.
void write_texel(const Texel* texel, const void* words, bool needs_fence);
/// With no texture, those of all.
void publish_texels(Handle texture);
/// For `kLevels`, gives the clamped level of detail and then the unclamped one.
void look_up(const Lookup* lookup, void* words);
}

}  // namespace stand_in
