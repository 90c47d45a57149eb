#include "ir/passes/link_stages.h"

#include "ir/stage_builder.h"

namespace refract::ir {
namespace {

constexpr Error<2> kLocationTaken{"location-taken", "location {} of '{}' is already taken"};
constexpr Error<4> kMissingVarying{"stage-mismatch", "'{}' reads {}{}, which '{}' does not write"};
constexpr Error<4> kVaryingType{"stage-mismatch", "'{}' reads {}{} as {}"};
constexpr Warning<1> kUnlinkedStage{"unlinked-stage",
                                    "no vertex shader that is compiled with '{}' writes all its inputs"};

bool is_varying(const Global* global) { return global->variable->system_value == SystemValue::None; }
const Type* held_type(const Global* global) { return global->type->element; }

string_view kind_of_number(const Global* global) {
  return is_float(held_type(global)->scalar) ? "a floating-point number" : "an integer";
}

/// Gives the variables that lack a location the lowest free ones, in order.
void assign_in_order(Module& module, List<Global*> variables) {
  Map<Pair<u64, u64>, const Global*> owners(module.arena);
  for (const Global* global : variables) {
    StageVariable& variable = *global->variable;
    if (variable.system_value == SystemValue::Target && variable.location == kUnset) {
      variable.location = variable.semantic_index;
    }
    if (variable.location == kUnset) continue;
    const Global*& owner = owners[{variable.location, variable.blend_index == 1 ? 1U : 0U}];
    if (owner) {
      module.context.diagnostics.report(global->loc, kLocationTaken, variable.location, global->name)
          .note(owner->loc, "'{}' has it", owner->name);
    }
    owner = global;
  }
  u32 next = 0;
  for (const Global* global : variables) {
    if (!is_varying(global) || global->variable->location != kUnset) continue;
    while (owners.contains({next, 0})) ++next;
    global->variable->location = next++;
  }
}

/// Links vertex shaders and the pixel shaders that they can feed.
class Linker {
 public:
  explicit Linker(Module& module) : module_(module), vertices_(module.arena), pixels_(module.arena) {
    for (EntryPoint* entry : module.entries) {
      if (entry->stage == Stage::Compute) continue;
      (entry->stage == Stage::Vertex ? vertices_ : pixels_).push(entry);
      for (const Global* global : varyings_of(*entry)) {
        if (is_varying(global) && global->variable->location == kUnset) is_by_location_ = false;
      }
    }
  }

  void run() {
    if (vertices_.empty() || pixels_.empty()) return;
    report_unfed();
    Set<const EntryPoint*> seen(module_.arena);
    for (EntryPoint* vertex : vertices_) {
      if (seen.add(vertex)) link(family_of(vertex, seen));
    }
  }

 private:
  /// All the variables that carry one value from a family's vertex shaders to its pixel shaders.
  struct Varying {
    Vec<Global*> ends;
    const Global* first_reader;
  };

  static Vec<Global*>& varyings_of(EntryPoint& entry) {
    return entry.stage == Stage::Vertex ? entry.outputs : entry.inputs;
  }

  bool is_same_varying(const Global* first, const Global* second) const {
    if (!is_varying(first) || !is_varying(second)) return false;
    const StageVariable& a = *first->variable;
    const StageVariable& b = *second->variable;
    if (is_by_location_) return a.location == b.location;
    return a.semantic == b.semantic && a.semantic_index == b.semantic_index;
  }

  Global* writer_of(const EntryPoint& vertex, const Global* input) const {
    for (Global* output : vertex.outputs) {
      if (is_same_varying(output, input)) return output;
    }
    return nullptr;
  }

  const Global* first_unfed_input(const EntryPoint& vertex, const EntryPoint& pixel) const {
    for (const Global* input : pixel.inputs) {
      if (!is_varying(input)) continue;
      const Global* output = writer_of(vertex, input);
      if (!output || kind_of_number(output) != kind_of_number(input)) return input;
    }
    return nullptr;
  }

  /// With one vertex shader that feeds nothing, the pair is wrong. Among many, a pixel shader may be
  /// meant for a vertex shader in another file.
  void report_unfed() const {
    Vec<const EntryPoint*> unfed(module_.arena);
    for (const EntryPoint* pixel : pixels_) {
      bool is_fed = false;
      for (const EntryPoint* vertex : vertices_) is_fed |= !first_unfed_input(*vertex, *pixel);
      if (!is_fed) unfed.push(pixel);
    }
    for (const EntryPoint* pixel : unfed) {
      if (vertices_.size() == 1 && unfed.size() == pixels_.size()) {
        report_mismatch(*vertices_[0], *pixel);
      } else {
        module_.context.diagnostics.report(pixel->function->loc, kUnlinkedStage, pixel->name);
      }
    }
  }

  void report_mismatch(const EntryPoint& vertex, const EntryPoint& pixel) const {
    Diagnostics& diagnostics = module_.context.diagnostics;
    const Global* input = first_unfed_input(vertex, pixel);
    const StageVariable& variable = *input->variable;
    if (const Global* output = writer_of(vertex, input)) {
      diagnostics
          .report(input->loc, kVaryingType, pixel.name, variable.semantic, variable.semantic_index,
                  kind_of_number(input))
          .note(output->loc, "'{}' writes it as {}", vertex.name, kind_of_number(output));
    } else {
      diagnostics
          .report(input->loc, kMissingVarying, pixel.name, variable.semantic, variable.semantic_index,
                  vertex.name)
          .note(vertex.function->loc, "'{}' is declared here", vertex.name);
    }
  }

  bool feeds(const EntryPoint& vertex, const EntryPoint& pixel) const {
    bool has_varying = false;
    for (const Global* input : pixel.inputs) has_varying |= is_varying(input);
    return has_varying && !first_unfed_input(vertex, pixel);
  }

  /// The shaders that must agree because a chain of possible pairs joins them, vertex shaders first.
  List<EntryPoint*> family_of(EntryPoint* start, Set<const EntryPoint*>& seen) const {
    Vec<EntryPoint*> family(module_.arena, {start});
    Vec<EntryPoint*> readers(module_.arena);
    for (u32 i = 0; i < family.size(); ++i) {
      for (EntryPoint* pixel : pixels_) {
        if (!feeds(*family[i], *pixel) || !seen.add(pixel)) continue;
        readers.push(pixel);
        for (EntryPoint* vertex : vertices_) {
          if (feeds(*vertex, *pixel) && seen.add(vertex)) family.push(vertex);
        }
      }
    }
    family.append(readers.list());
    return family.list();
  }

  void link(List<EntryPoint*> family) {
    Vec<Varying> varyings(module_.arena);
    for (EntryPoint* entry : family) {
      for (Global* global : varyings_of(*entry).list()) {
        if (is_varying(global)) join(varyings, global, family);
      }
    }
    Vec<Global*> leaders(module_.arena);
    for (const Varying& varying : varyings) leaders.push(varying.ends[0]);
    assign_in_order(module_, leaders.list());
    for (const Varying& varying : varyings) reconcile(varying);
    for (EntryPoint* entry : family) {
      if (entry->stage == Stage::Pixel) merge_repeated_inputs(*entry);
    }
  }

  void join(Vec<Varying>& varyings, Global* global, List<EntryPoint*> family) {
    const bool is_reader = global->space == Space::Input;
    bool is_interpolated_otherwise = false;
    for (Varying& varying : varyings) {
      if (!is_same_varying(varying.ends[0], global)) continue;
      if (kind_of_number(varying.ends[0]) != kind_of_number(global)) continue;
      if (is_reader && varying.first_reader && !interpolate_alike(varying.first_reader, global)) {
        is_interpolated_otherwise = true;
        continue;
      }
      if (is_reader && !varying.first_reader) varying.first_reader = global;
      varying.ends.push(global);
      return;
    }
    Varying& added = varyings.push({Vec<Global*>(module_.arena), is_reader ? global : nullptr});
    if (is_interpolated_otherwise) {
      for (EntryPoint* vertex : family) {
        Global* output = vertex->stage == Stage::Vertex ? writer_of(*vertex, global) : nullptr;
        if (output) added.ends.push(write_again(*vertex, output, varyings.size()));
      }
    }
    added.ends.push(global);
  }

  static bool interpolate_alike(const Global* first, const Global* second) {
    return first->variable->interpolation == second->variable->interpolation &&
           first->variable->sampling == second->variable->sampling;
  }

  /// Direct3D leaves interpolation to the pixel shader; the targets need an output for each way.
  Global* write_again(EntryPoint& vertex, Global* output, u32 serial) {
    Global* copy = module_.add_global(Space::Output, held_type(output), output->name, output->loc);
    copy->variable = module_.arena.make<StageVariable>(*output->variable);
    copy->variable->location = kUnset;
    copy->variable->semantic =
        module_.name(format(module_.arena, "{}_COPY{}_", output->variable->semantic, serial));
    vertex.outputs.push(copy);
    for (const Use* use : output->uses()) Builder(module_, use->user).store(copy, use->user->operand(1));
    return copy;
  }

  void reconcile(const Varying& varying) {
    const StageVariable leader = *varying.ends[0]->variable;
    const StageVariable reader = varying.first_reader ? *varying.first_reader->variable : leader;
    Scalar scalar = held_type(varying.ends[0])->scalar;
    u32 width = 1;
    for (const Global* end : varying.ends) {
      const Type* type = held_type(end);
      if (scalar == Scalar::Bool || size_of(type->scalar) > size_of(scalar)) scalar = type->scalar;
      width = max(width, type->count);
    }
    for (Global* end : varying.ends) {
      change_stage_type(module_, end, module_.types.vector(scalar, width));
      StageVariable& variable = *end->variable;
      variable.semantic = leader.semantic;
      variable.semantic_index = leader.semantic_index;
      variable.location = leader.location;
      variable.interpolation = reader.interpolation;
      variable.sampling = reader.sampling;
    }
  }

  void merge_repeated_inputs(EntryPoint& pixel) const {
    Map<u64, Global*> firsts(module_.arena);
    pixel.inputs.remove_if([&](Global* input) {
      if (!is_varying(input)) return false;
      Global*& first = firsts[input->variable->location];
      if (first) input->replace_uses_with(first);
      if (!first) first = input;
      return first != input;
    });
  }

  Module& module_;
  Vec<EntryPoint*> vertices_;
  Vec<EntryPoint*> pixels_;
  /// Where every varying has a `[[vk::location]]`, those link the stages, as they do on Vulkan.
  bool is_by_location_ = true;
};

List<SignatureElement> signature_of(Module& module, const EntryPoint& entry) {
  Vec<SignatureElement> signature(module.arena);
  for (const List<Global*> variables : {entry.inputs.list(), entry.outputs.list()}) {
    for (const Global* global : variables) {
      signature.push({global->name, held_type(global), *global->variable, global->space == Space::Output});
    }
  }
  return signature.list();
}

}  // namespace

void link_stages(Module& module) {
  Linker(module).run();
  for (EntryPoint* entry : module.entries) {
    assign_in_order(module, entry->inputs.list());
    assign_in_order(module, entry->outputs.list());
    entry->signature = signature_of(module, *entry);
  }
}

}  // namespace refract::ir
