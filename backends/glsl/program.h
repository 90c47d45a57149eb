#pragma once

#include "backends/glsl/version.h"
#include "ir/builder.h"
#include "ir/resource.h"
#include "ir/stage.h"

namespace refract::glsl {

/// Why the compiler adds a uniform, which the host sets.
enum class UniformRole : u8 {
  ToTexture,
  CanvasHeight,
  FirstInstance,
  BaseVertex,
  GroupCount,
  Output,
  OutputWidth,
  // These three describe one resource.
  ByteLength,
  Levels,
  Samples,
};

/// As reflection spells it.
string_view name_of(UniformRole role);

struct HostUniform {
  ir::Global* global;
  UniformRole role;
  const ir::Resource* resource;
};

/// A `sampler*` or `image*` uniform. Its global has a texture's type, with `is_comparison` for a
/// shadow sampler and `is_writable` for an image.
struct TextureUniform {
  ir::Global* global = nullptr;
  const ir::Resource* texture = nullptr;  // Or a buffer, for a data texture.
  const ir::Resource* sampler = nullptr;  // Null if it is only fetched from or measured.
  bool is_read = false;                   // Of an image, as is the next.
  bool is_written = false;
  /// No function can pin its level, so the host must sample it without mipmaps.
  bool needs_base_level_only = false;
};

struct LooseUniform {
  ir::Global* global;
  const ir::Resource* buffer;
  Name member;
};

/// A buffer or texture that a compute shader writes, when that is drawn as a fragment shader.
struct KernelOutput {
  ir::Resource* resource = nullptr;
  bool has_owners = false;   // Else the threads cannot tell themselves apart, and all write the same.
  u32 words_per_thread = 0;  // Of a buffer that has owners.
  /// If the owners are in rows: an instruction that stands in the entry point only to keep its
  /// operand alive, which is how many there are in a row.
  ir::Inst* row_length_keeper = nullptr;
  u32 location = 0;
};

/// What the passes learn of one entry point, for its printer and its reflection.
class Program {
 public:
  Program(ir::Module& source, Version target, ir::EntryPoint& only_entry);
  static Program& of(ir::Module& module) { return *static_cast<Program*>(module.backend_state); }

  ir::Module& module;
  const Version version;
  ir::EntryPoint& entry;

  Vec<string_view> extensions;
  Vec<HostUniform> uniforms;
  Vec<TextureUniform> textures;
  Vec<LooseUniform> loose_uniforms;
  Vec<KernelOutput> kernel_outputs;
  /// What the host binds although no instruction names its global.
  Set<const ir::Resource*> replaced;
  /// The buffers whose size the shader asks for.
  Set<const ir::Resource*> measured;
  u32 clip_distances = 0;
  bool has_device_barrier = false;

  /// A compute shader for a version that has none, which becomes a fragment shader.
  bool is_kernel() const { return entry.stage == ir::Stage::Compute && !has_compute(version); }

  void require_extension(string_view name);
  /// Loads the uniform, which is added on first use.
  ir::Value* uniform(ir::Builder& builder, UniformRole role, const ir::Resource* resource = nullptr);
  /// `hint` names it, unless it starts with `gl_`: then it is that built-in.
  ir::Global* add_stage_variable(ir::Space space, const ir::Type* type, string_view hint,
                                 const ir::StageVariable& variable = {});

  /// Reports that this version lacks `what`, which `lowest` has.
  void refuse(Loc loc, string_view what, Version lowest) const;
  /// Reports that every version lacks it.
  void refuse(Loc loc, string_view what) const;

 private:
  Map<Pair<const ir::Resource*, u64>, ir::Global*> known_uniforms_;
};

}  // namespace refract::glsl
