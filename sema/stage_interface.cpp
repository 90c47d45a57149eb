#include "sema/stage_interface.h"

namespace refract::sema {

namespace {

using ast::Modifier;
using ir::SystemValue;

constexpr Error<1> kMissingSemantic{"missing-semantic", "'{}' needs a semantic"};
constexpr Error<3> kMisplacedSemantic{"misplaced-semantic", "'{}' is not an {} of a {} shader"};
constexpr Error<2> kSemanticIndex{"semantic-index", "the index of '{}' is at most {}"};
constexpr Error<2> kDuplicateSemantic{"duplicate-semantic", "'{}{}' is used twice"};
constexpr Error<1> kBadStageType{"bad-stage-type", "'{}' cannot pass between stages"};

/// Far above any target's limit, which is checked once locations are known.
constexpr u32 kMaxVariables = 256;

enum Use : u8 { kVertexIn = 1, kVertexOut = 2, kPixelIn = 4, kPixelOut = 8, kComputeIn = 16 };

struct Semantic {
  string_view name;
  SystemValue value;
  u8 uses;
  u8 uses_as_plain = 0;  // Where it is an ordinary variable.
  ir::Scalar scalar = ir::Scalar::U32;
  u8 width = 1;  // Zero if it has the type that it is declared with.
  u8 max_index = 0;
};

constexpr u8 kBetweenStages = kVertexOut | kPixelIn;
constexpr u8 kAnywherePlain = kVertexIn | kBetweenStages;

constexpr Semantic kSemantics[] = {
    {"SV_POSITION", SystemValue::Position, kBetweenStages, kVertexIn, ir::Scalar::F32, 4},
    {"SV_TARGET", SystemValue::Target, kPixelOut, 0, ir::Scalar::F32, 0, 7},
    {"SV_DISPATCHTHREADID", SystemValue::DispatchThreadId, kComputeIn, 0, ir::Scalar::U32, 3},
    {"SV_GROUPID", SystemValue::GroupId, kComputeIn, 0, ir::Scalar::U32, 3},
    {"SV_GROUPTHREADID", SystemValue::GroupThreadId, kComputeIn, 0, ir::Scalar::U32, 3},
    {"SV_GROUPINDEX", SystemValue::GroupIndex, kComputeIn},
    {"SV_VERTEXID", SystemValue::VertexId, kVertexIn, kBetweenStages},
    {"SV_INSTANCEID", SystemValue::InstanceId, kVertexIn, kBetweenStages},
    {"SV_CLIPDISTANCE", SystemValue::ClipDistance, kBetweenStages, kVertexIn, ir::Scalar::F32, 0, 7},
    {"SV_CULLDISTANCE", SystemValue::CullDistance, kBetweenStages, kVertexIn, ir::Scalar::F32, 0, 7},
    {"SV_ISFRONTFACE", SystemValue::IsFrontFace, kPixelIn, 0, ir::Scalar::Bool},
    {"SV_SAMPLEINDEX", SystemValue::SampleIndex, kPixelIn},
    {"SV_COVERAGE", SystemValue::Coverage, kPixelIn | kPixelOut},
    {"SV_INNERCOVERAGE", SystemValue::InnerCoverage, kPixelIn},
    {"SV_PRIMITIVEID", SystemValue::PrimitiveId, kPixelIn},
    {"SV_DEPTH", SystemValue::Depth, kPixelOut, 0, ir::Scalar::F32},
    {"SV_DEPTHGREATEREQUAL", SystemValue::DepthGreaterEqual, kPixelOut, 0, ir::Scalar::F32},
    {"SV_DEPTHLESSEQUAL", SystemValue::DepthLessEqual, kPixelOut, 0, ir::Scalar::F32},
    {"SV_STENCILREF", SystemValue::StencilRef, kPixelOut},
    {"SV_RENDERTARGETARRAYINDEX", SystemValue::RenderTargetArrayIndex, kBetweenStages, kVertexIn},
    {"SV_VIEWPORTARRAYINDEX", SystemValue::ViewportArrayIndex, kBetweenStages, kVertexIn},
    {"SV_VIEWID", SystemValue::ViewId, kVertexIn | kPixelIn},
    {"SV_SHADINGRATE", SystemValue::ShadingRate, kBetweenStages},
    {"SV_STARTVERTEXLOCATION", SystemValue::StartVertexLocation, kVertexIn},
    {"SV_STARTINSTANCELOCATION", SystemValue::StartInstanceLocation, kVertexIn},
    {"SV_BARYCENTRICS", SystemValue::Barycentrics, kPixelIn, 0, ir::Scalar::F32, 3, 1},
    // Direct3D 9's names for a pixel shader's results.
    {"COLOR", SystemValue::Target, kPixelOut, kAnywherePlain, ir::Scalar::F32, 0, 7},
    {"DEPTH", SystemValue::Depth, kPixelOut, kAnywherePlain, ir::Scalar::F32},
    // For `[[vk::builtin]]`.
    {"PointSize", SystemValue::PointSize, kVertexOut, kPixelIn, ir::Scalar::F32},
    {"BaseVertex", SystemValue::StartVertexLocation, kVertexIn},
    {"BaseInstance", SystemValue::StartInstanceLocation, kVertexIn},
};

const Semantic* find_semantic(string_view name) {
  for (const Semantic& semantic : kSemantics) {
    if (semantic.name == name) return &semantic;
  }
  return nullptr;
}

const Semantic& describe(SystemValue value) {
  const Semantic* semantic = kSemantics;
  while (semantic->value != value) ++semantic;
  return *semantic;
}

u8 use_in(ir::Stage stage, bool is_output) {
  if (stage == ir::Stage::Compute) return is_output ? 0 : kComputeIn;
  if (stage == ir::Stage::Vertex) return is_output ? kVertexOut : kVertexIn;
  return is_output ? kPixelOut : kPixelIn;
}

/// `TexCoord12` is `TEXCOORD` and 12.
Name split_semantic(Lowerer& lowerer, string_view written, u32& index) {
  size_t length = written.size();
  while (length > 0 && is_digit(written[length - 1])) --length;
  index = 0;
  for (const char digit : written.substr(length))
    index = min(index, 100'000'000U) * 10 + static_cast<u32>(digit - '0');
  Text upper(lowerer.arena);
  for (const char c : written.substr(0, length)) upper << to_upper(c);
  return lowerer.module.name(upper.view());
}

void set_interpolation(ir::StageVariable& variable, ast::Modifiers modifiers, const ir::Type* type) {
  if (modifiers.has(Modifier::NoPerspective)) variable.interpolation = ir::Interpolation::Linear;
  if (modifiers.has(Modifier::Centroid)) variable.sampling = ir::Sampling::Centroid;
  if (modifiers.has(Modifier::Sample)) variable.sampling = ir::Sampling::Sample;
  if (modifiers.has(Modifier::NoInterpolation) || !ir::is_float(type->scalar) ||
      type->scalar == ir::Scalar::F64) {
    variable.interpolation = ir::Interpolation::Flat;
    variable.sampling = ir::Sampling::Center;
  }
}

bool has_interpolation(ast::Modifiers modifiers) {
  for (const Modifier modifier : {Modifier::Linear, Modifier::Centroid, Modifier::NoInterpolation,
                                  Modifier::NoPerspective, Modifier::Sample}) {
    if (modifiers.has(modifier)) return true;
  }
  return false;
}

}  // namespace

ir::Value* StageInterface::read(const Declared& parameter) {
  parameter_ = parameter.name;
  structure_ = parameter.type->record ? parameter.type->name : Name();
  return transfer(parameter, {}, nullptr);
}

void StageInterface::write(const Declared& declared, Name parameter, ir::Value* value) {
  parameter_ = parameter;
  structure_ = declared.type->record ? declared.type->name : Name();
  Declared named = declared;
  named.name = parameter ? parameter : lowerer_.module.name("result");
  transfer(named, {}, value);
}

ir::Value* StageInterface::transfer(const Declared& declared, Inherited outer, ir::Value* output) {
  const ast::Annotations& annotations = *declared.annotations;
  const Attributes& attributes = *declared.attributes;
  u32 semantic_index = 0;
  u32 location = attributes.location;
  outer.name = declared.name;
  outer.is_row_major = declared.is_row_major;
  if (!outer.semantic) outer.loc = annotations.semantic ? annotations.semantic_loc : declared.loc;
  // A semantic on a struct overrides those of its fields.
  if (!outer.semantic && annotations.semantic) {
    outer.semantic = split_semantic(lowerer_, annotations.semantic.text(), semantic_index);
    outer.semantic_index = &semantic_index;
  }
  if (location != kUnset) outer.location = &location;
  if (attributes.blend_index != kUnset) outer.blend_index = attributes.blend_index;
  if (!attributes.builtin.empty()) outer.builtin = attributes.builtin;
  if (attributes.unsupported)
    report_unsupported(lowerer_, attributes.unsupported->loc,
                       "a stage variable with Vulkan's own decoration");
  const bool is_precise = outer.modifiers.has(Modifier::Precise) || declared.modifiers.has(Modifier::Precise);
  if (has_interpolation(declared.modifiers)) outer.modifiers = declared.modifiers;
  if (is_precise) outer.modifiers.add(Modifier::Precise);
  return transfer_parts(declared.type, outer, output);
}

ir::Value* StageInterface::transfer_parts(const Type* type, const Inherited& context, ir::Value* output) {
  ir::Builder& builder = lowerer_.builder;
  builder.loc = context.loc;
  const ir::Type* lowered = lower_type(lowerer_, type);
  if (contains_unknown(type)) return lowerer_.module.zero(lowered);
  if (lowered->is_scalar_or_vector()) return transfer_leaf(lowered, context, output);
  if (type->is(TypeKind::Object) || (type->is(TypeKind::Array) && type->count == 0) ||
      leaf_count(type) > u64{4} * kMaxVariables) {
    lowerer_.diagnostics.report(context.loc, kBadStageType, context.name);
    return lowerer_.module.zero(lowered);
  }
  if (type->is(TypeKind::Matrix) && !context.is_row_major) return transfer_columns(lowered, context, output);
  Vec<ir::Value*> parts(lowerer_.arena);
  const auto next_output = [&] { return output ? builder.extract(output, parts.size()) : nullptr; };
  if (type->record) {
    for (const Field* field : type->record->fields) {
      if (field->bit_offset > 0) continue;
      Field word = *field;
      word.type = storage_type(lowerer_, *field);
      parts.push(transfer(word, context, next_output()));
    }
  }
  while (parts.size() < lowered->count) {
    parts.push(type->is(TypeKind::Array) ? transfer_parts(type->element, context, next_output())
                                         : transfer_leaf(lowered->element, context, next_output()));
  }
  if (output) return output;
  return parts.empty() ? lowerer_.module.zero(lowered) : builder.construct(lowered, parts.list());
}

ir::Value* StageInterface::transfer_columns(const ir::Type* matrix, const Inherited& context,
                                            ir::Value* output) {
  ir::Builder& builder = lowerer_.builder;
  const ir::Type* column_type = builder.types.vector(matrix->scalar, matrix->count);
  ir::Value* columns[4] = {};
  for (u32 column = 0; column < matrix->element->count; ++column) {
    const auto cell = [&](u32 row) { return builder.extract(builder.extract(output, row), column); };
    columns[column] =
        transfer_leaf(column_type, context, output ? builder.construct_each(column_type, cell) : nullptr);
  }
  if (output) return output;
  if (matrix->is_native_matrix()) {
    const ir::Type* flipped = builder.types.matrix(matrix->scalar, matrix->element->count, matrix->count);
    return builder.emit(ir::Op::Transpose, matrix,
                        {builder.construct(flipped, List<ir::Value*>(columns, flipped->count))});
  }
  return builder.construct_each(matrix, [&](u32 row) {
    return builder.construct_each(matrix->element,
                                  [&](u32 column) { return builder.extract(columns[column], row); });
  });
}

bool StageInterface::classify(ir::StageVariable& variable, const Inherited& context, bool is_output) {
  Diagnostics& diagnostics = lowerer_.diagnostics;
  const string_view name = context.builtin.empty() ? variable.semantic.text() : context.builtin;
  const Semantic* semantic = find_semantic(name);
  const u8 use = use_in(entry_.stage, is_output);
  if (!semantic && !context.builtin.empty()) {
    report_unsupported(lowerer_, context.loc, format(lowerer_.arena, "the Vulkan built-in '{}'", name));
    return false;
  }
  if (semantic && (semantic->uses & use)) {
    variable.system_value = semantic->value;
    if (variable.semantic_index <= semantic->max_index || !context.builtin.empty()) return true;
    diagnostics.report(context.loc, kSemanticIndex, name, semantic->max_index);
    return false;
  }
  if (use & (semantic ? semantic->uses_as_plain : (name.starts_with("SV_") ? 0 : kAnywherePlain)))
    return true;
  diagnostics.report(context.loc, kMisplacedSemantic, name, is_output ? "output" : "input",
                     ir::name_of(entry_.stage));
  return false;
}

ir::Global* StageInterface::add_variable(const ir::StageVariable& variable, const ir::Type* type,
                                         const Inherited& context, bool is_output) {
  Vec<ir::Global*>& globals = is_output ? entry_.outputs : entry_.inputs;
  for (ir::Global* other : globals) {
    if (other->variable->semantic != variable.semantic ||
        other->variable->semantic_index != variable.semantic_index)
      continue;
    if (!is_output && other->type->element == type) return other;
    lowerer_.diagnostics.report(context.loc, kDuplicateSemantic, variable.semantic, variable.semantic_index)
        .note(other->loc, "the first use is here");
  }
  ir::Global* global = lowerer_.module.add_global(is_output ? ir::Space::Output : ir::Space::Input, type,
                                                  context.name, context.loc);
  global->variable = lowerer_.arena.make<ir::StageVariable>(variable);
  return globals.push(global);
}

ir::Value* StageInterface::transfer_leaf(const ir::Type* type, const Inherited& context, ir::Value* output) {
  ir::Builder& builder = lowerer_.builder;
  if (!context.semantic && context.builtin.empty()) {
    lowerer_.diagnostics.report(context.loc, kMissingSemantic, context.name);
    return lowerer_.module.zero(type);
  }
  ir::StageVariable variable{
      .semantic = context.semantic ? context.semantic : lowerer_.module.name(context.builtin),
      .semantic_index = context.semantic ? (*context.semantic_index)++ : 0,
      .is_precise = context.modifiers.has(Modifier::Precise),
      .location = context.location ? (*context.location)++ : kUnset,
      .blend_index = context.blend_index,
      .parameter = parameter_,
      .structure = structure_};
  if (!classify(variable, context, output != nullptr)) return lowerer_.module.zero(type);
  const ir::Type* carried = type;
  if (variable.system_value != SystemValue::None && variable.system_value != SystemValue::Target) {
    const Semantic& semantic = describe(variable.system_value);
    carried = builder.types.vector(semantic.scalar, semantic.width ? semantic.width : type->count);
  }
  set_interpolation(variable, context.modifiers, carried);
  ir::Global* global = add_variable(variable, carried, context, output != nullptr);
  if (!output) return builder.convert(builder.resize(builder.load(global), type->count), type->scalar);
  builder.store(global, builder.resize(builder.convert(output, carried->scalar), carried->count));
  return output;
}

}  // namespace refract::sema
