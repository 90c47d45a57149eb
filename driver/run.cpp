#include "driver/run.h"

#include "driver/run_textures.h"
#include "ir/number.h"
#include "ir/passes/emulate_derivatives.h"
#include "ir/passes/optimize.h"
#include "ir/passes/unpack_typed_buffers.h"
#include "ir/run/interpreter.h"
#include "ir/stage.h"

namespace refract {

using namespace ir;

namespace {

constexpr Error<> kNotRunnable{"run-entry",
                               "'refract run' takes one compute entry point, or one plain function"};
constexpr Error<1> kMissingBuffer{"run-missing-buffer", "the input gives no contents for '{}'"};
constexpr Error<1> kResultsChanged{"run-results-changed", "the results changed with the pass '{}'"};

using Kind = JsonValue::Kind;

/// One member of the input's "buffers" or "textures".
struct Buffer {
  string_view name;
  bool is_hexadecimal = false;
  Texture* texture = nullptr;  // If it is null, there is a layout.
  const Layout* layout = nullptr;
  const TexelFormat* format = nullptr;
  bool is_writable = false;
  List<u8> initial;
  std::span<u8> words;  // The contents, padded to a multiple of four bytes.

  std::span<u8> bytes() const { return words.first(initial.size()); }
  void reset(Arena& arena) {
    words = arena.array<u8>(round_up(initial.size(), size_t{4}));
    for (size_t i = 0; i < initial.size(); ++i) words[i] = initial[i];
    if (texture) texture->bytes = bytes();
  }
  bool has_elements() const { return layout->type->is(TypeKind::Array) && layout->type->count == 0; }
};

/// Runs one module on one input, as often as asked.
class Runner final : Host {
 public:
  Runner(Module& module, const Sources& sources, const JsonValue& input)
      : module_(module), sources_(sources), input_(input) {}

  /// False if it reported an error.
  bool prepare() {
    if (input_.kind != Kind::Object) return reject(module_, input_, "an object");
    for (const JsonValue& item : input_.items) {
      if (!read_setting(item)) return false;
    }
    if (module_.options.has_single_lane_waves) dispatch_.wave_size = 1;
    return true;
  }

  string_view run(Function* function, bool is_traced, TargetPacking packing) {
    for (Buffer& buffer : buffers_) buffer.reset(arena_);
    const List<Cell*> arguments = read_arguments(function);
    if (module_.context.diagnostics.has_errors()) return {};
    out_ = Text(arena_);
    dispatch_.is_traced = is_traced;
    dispatch_.packing = packing;
    const Cell* result = interpret(module_, function, arguments, dispatch_, *this);

    Json json(out_);
    json.begin_object();
    if (!function->type->is(TypeKind::Void)) write_value(memory_, json.key("result"), function->type, result);
    for (u32 i = 0; i < arguments.count(); ++i) {
      const Parameter* parameter = function->parameters[i];
      if (parameter->type->is(TypeKind::Pointer))
        write_value(memory_, json.key(parameter->name.text()), parameter->type->element, arguments[i]);
    }
    for (const Buffer& buffer : buffers_) {
      if (buffer.is_writable) write_buffer(json.key(buffer.name), buffer);
    }
    json.end();
    return out_.view();
  }

 private:
  bool read_count(const JsonValue& json, Scalar scalar, u64& count) {
    return parse_scalar(arena_, scalar, json.text, count) || reject(module_, json, "a count");
  }

  bool read_setting(const JsonValue& item) {
    u64 count = 0;
    if (item.key == "maxSteps") return read_count(item, Scalar::U64, dispatch_.step_limit);
    if (item.key == "waveSize") {
      if (!read_count(item, Scalar::U32, count)) return false;
      dispatch_.wave_size = static_cast<u32>(count);
      return contains(List<u64>{4, 8, 16, 32, 64, 128}, count) ||
             reject(module_, item, "a power of two from 4 to 128");
    }
    if (item.key == "dispatch") {
      if (item.kind != Kind::Array || item.items.size() > 3)
        return reject(module_, item, "an array of up to 3 counts");
      for (u32 axis = 0; axis < item.items.size(); ++axis) {
        if (!read_count(item.items[axis], Scalar::U16, count)) return false;
        dispatch_.groups[axis] = static_cast<u32>(count);
      }
      return true;
    }
    if (!contains(List<string_view>{"buffers", "textures", "samplers"}, item.key)) {
      return item.key == "arguments" ||
             reject(module_, item,
                    "'buffers', 'textures', 'samplers', 'dispatch', 'arguments', 'waveSize' or 'maxSteps'");
    }
    if (item.kind != Kind::Object) return reject(module_, item, "an object");
    const TypeKind kind = item.key == "buffers"    ? TypeKind::Buffer
                          : item.key == "textures" ? TypeKind::Texture
                                                   : TypeKind::Sampler;
    for (const JsonValue& member : item.items) {
      const Resource* resource = find_resource(member.key, kind);
      if (!resource) {
        return reject(module_, member,
                      format(arena_, "the name of one of the shader's {}, not '{}'", item.key, member.key));
      }
      if (!read_resource(member, *resource)) return false;
    }
    return true;
  }

  List<Cell*> read_arguments(const Function* function) {
    const JsonValue* given = input_.find("arguments");
    if (given && (given->kind != Kind::Array || given->items.size() > function->parameters.size())) {
      reject(module_, *given, format(arena_, "an array of up to {}", function->parameters.size()));
    }
    Vec<Cell*> arguments(arena_);
    for (const Parameter* parameter : function->parameters) {
      const Type* type = parameter->type->is(TypeKind::Pointer) ? parameter->type->element : parameter->type;
      const JsonValue* json =
          given && arguments.size() < given->items.size() ? &given->items[arguments.size()] : nullptr;
      Cell* cells = arguments.push(arena_.array<Cell>(memory_.cell_count(type) + 1).data());
      if (json && json->text != "null") read_value(module_, memory_, *json, type, cells);
    }
    return arguments.list();
  }

  /// `key` is like `Bins`, `Bins[2]` or `Bins.counter`.
  const Resource* find_resource(string_view key, TypeKind kind) const {
    for (const Global* global : module_.globals) {
      const Resource* resource = global->resource;
      if (!resource || !innermost_element(resource->type)->is(kind) ||
          !key.starts_with(resource->name.text()))
        continue;
      string_view rest = key.substr(resource->name.text().size());
      if (resource->type->is(TypeKind::Array) != rest.starts_with('[')) continue;
      if (rest.starts_with('[')) rest.remove_prefix(rest.find(']') + 1);
      if (rest.empty() || (rest == ".counter" && kind == TypeKind::Buffer)) return resource;
    }
    return nullptr;
  }

  bool read_resource(const JsonValue& json, const Resource& resource) {
    const Type* type = innermost_element(resource.type);
    if (type->is(TypeKind::Sampler)) return read_sampler(module_, json, samplers_[json.key]);
    indices_[json.key] = buffers_.size();
    Buffer& buffer = buffers_.push({.name = json.key, .is_writable = type->shape.is_writable});
    if (type->is(TypeKind::Texture)) return read_image(json, resource, buffer);
    const bool is_counter = resource.name != json.key && json.key.ends_with(".counter");
    buffer.layout = is_counter ? memory_.layouts.of(module_.types.uint32(), Packing::Tight)
                               : memory_.layouts.of_buffer(resource, module_.options);
    buffer.format = packed_format(module_, resource);
    return read_buffer(json, buffer);
  }

  bool read_image(const JsonValue& json, const Resource& resource, Buffer& buffer) {
    Texture& texture = *(buffer.texture = arena_.make<Texture>());
    if (!read_texture(module_, json, resource, texture)) return false;
    const size_t size = arena_.bytes_for(texture.start_of(texture.levels), texture.format->bytes());
    const JsonValue* texels = json.find("texels");
    buffer.initial = texture.bytes = arena_.array<u8>(size);
    if (!texels) return true;
    return texels->kind == Kind::String ? read_hexadecimal(*texels, texture.bytes, buffer)
                                        : read_texels(module_, memory_, *texels, texture);
  }

  bool read_hexadecimal(const JsonValue& json, std::span<u8> bytes, Buffer& buffer) {
    if (json.text.size() / 2 > bytes.size())
      return reject(module_, json, format(arena_, "at most {} bytes", bytes.size()));
    for (size_t i = 0; i < json.text.size(); ++i) {
      const size_t digit = string_view("0123456789abcdef").find(to_lower(json.text[i]));
      if (digit == string_view::npos || json.text.size() % 2 != 0)
        return reject(module_, json, "two hexadecimal digits for each byte");
      bytes[i / 2] = static_cast<u8>(bytes[i / 2] << 4 | digit);
    }
    buffer.initial = bytes;
    buffer.is_hexadecimal = true;
    return true;
  }

  bool read_buffer(const JsonValue& json, Buffer& buffer) {
    if (json.kind == Kind::String)
      return read_hexadecimal(json, arena_.array<u8>(json.text.size() / 2), buffer);

    const Type* type = buffer.layout->type;
    u64 count = json.items.size();
    if (buffer.has_elements() && json.kind != Kind::Array) {
      const JsonValue* length = json.find("length");
      if (!length)
        return reject(module_, json, "an array of elements, {\"length\": N}, or a string of bytes");
      if (!read_count(*length, Scalar::U32, count)) return false;
    }
    const u32 stride = buffer.format ? buffer.format->bytes() : max(buffer.layout->stride, 1U);
    const size_t size = buffer.has_elements() ? arena_.bytes_for(count, stride) : buffer.layout->size;
    const Place whole{.bytes = arena_.array<u8>(size), .layout = buffer.layout, .format = buffer.format};
    buffer.initial = whole.bytes;
    Cell* cells = arena_.array<Cell>(memory_.cell_count(type)).data();
    if (!buffer.has_elements())
      return read_value(module_, memory_, json, type, cells) && memory_.write(whole, type, cells);
    for (u32 i = 0; json.kind == Kind::Array && i < count; ++i) {
      if (!read_value(module_, memory_, json.items[i], type->element, cells)) return false;
      memory_.write(memory_.part(whole, type, i), type->element, cells);
    }
    return true;
  }

  /// In the form that it was given in.
  void write_buffer(Json& json, const Buffer& buffer) {
    if (buffer.is_hexadecimal) {
      Text digits(arena_);
      for (const u8 byte : buffer.bytes()) digits.format("{:02x}", byte);
      json.value(digits.view());
      return;
    }
    if (buffer.texture) return write_texels(module_, memory_, json, *buffer.texture);
    const Place whole{.bytes = buffer.bytes(), .layout = buffer.layout, .format = buffer.format};
    const Type* type = buffer.layout->type;
    Cell* cells = arena_.array<Cell>(memory_.cell_count(type)).data();
    if (!buffer.has_elements()) {
      memory_.read(whole, type, cells);
      return write_value(memory_, json, type, cells);
    }
    json.begin_array(type->element->is(TypeKind::Scalar) ? Json::kOneLine : Json::kLines);
    for (u64 i = 0; i < Memory::length(whole); ++i) {
      memory_.read(memory_.part(whole, type, i), type->element, cells);
      write_value(memory_, json, type->element, cells);
    }
    json.end();
  }

  /// Good until the next call.
  string_view key_of(const Resource& resource, u32 element, ResourceRole role = ResourceRole::Resource) {
    const Resource& declared = resource.declaration ? *resource.declaration : resource;
    key_.truncate(0);
    key_ << resource.name;
    if (declared.type->is(TypeKind::Array)) key_ << '[' << element << ']';
    if (is_companion(role)) key_ << '.' << name_of(role);
    return key_.view();
  }

  std::nullptr_t report_missing(const Resource& resource) {
    module_.context.diagnostics.report(resource.loc, kMissingBuffer, key_.view());
    return nullptr;
  }

  const Texture* texture(const Resource& resource, u32 element) override {
    const u32* index = indices_.find(key_of(resource, element));
    return index && buffers_[*index].texture ? buffers_[*index].texture : report_missing(resource);
  }

  const Sampler* sampler(const Resource& resource, u32 element) override {
    const Sampler* found = samplers_.find(key_of(resource, element));
    return found ? found : report_missing(resource);
  }

  std::span<u8> bytes(const Resource& resource, u32 element, ResourceRole role, bool is_lowered) override {
    if (const u32* index = indices_.find(key_of(resource, element, role)))
      return is_lowered ? buffers_[*index].words : buffers_[*index].bytes();
    if (role == ResourceRole::Counter) {
      indices_[arena_.copy(key_.view())] = buffers_.size();
      buffers_.push({.initial = arena_.array<u8>(4)}).reset(arena_);
      return buffers_.back().words;
    }
    if (!is_lowered) report_missing(resource);
    return {};
  }

  void trace(Loc loc, List<u32> thread, string_view target, const Type* type, const Cell* value) override {
    const Position position = sources_.position(loc);
    out_.format("{}:{}: ({}, {}, {}) {} = ", position.path, position.line, thread[0], thread[1], thread[2],
                target);
    Json json(out_);
    write_value(memory_, json, type, value);
    if (!out_.view().ends_with('\n')) out_ << '\n';
  }

  Module& module_;
  const Sources& sources_;
  const JsonValue& input_;
  Arena& arena_ = module_.arena;
  Memory memory_{module_};
  Dispatch dispatch_;
  Vec<Buffer> buffers_{arena_};
  Map<string_view, u32> indices_{arena_};
  Map<string_view, Sampler> samplers_{arena_};
  Text key_{arena_};
  Text out_{arena_};
};

/// Runs the shader again after each of a target's passes, and stops at the first that changes its results.
class PassChecker final : public PassObserver {
 public:
  PassChecker(Runner& runner, string_view expected, Target target)
      : runner_(runner), expected_(expected), target_(target) {}

  void after(const Pass& pass, Module& module) override {
    // Such a pass only respells the entry point for its printer.
    has_finished_ |= (pass.ensures & kEntriesHaveSignatures) != 0;
    if (has_finished_) return;
    const string_view results =
        runner_.run(module.entries[0]->function, false, {is_glsl(target_), target_ == Target::Msl});
    if (results == expected_ || module.context.diagnostics.has_errors()) return;
    size_t agreed = 0;
    while (expected_[agreed] == results[agreed]) ++agreed;
    const size_t line_start = results.rfind('\n', agreed - 1) + 1;
    const auto line_of = [&](string_view text) {
      return text.substr(line_start, text.find('\n', line_start) - line_start);
    };
    module.context.diagnostics.report({}, kResultsChanged, pass.name)
        .note({}, "before: {}", line_of(expected_))
        .note({}, "after:  {}", line_of(results));
  }

 private:
  Runner& runner_;
  string_view expected_;
  Target target_;
  bool has_finished_ = false;
};

/// Null if the module is not one that can be run.
Function* function_to_run(const Module& module, const Request& request) {
  if (!module.entries.empty()) {
    return module.entries.size() == 1 && module.entries[0]->stage == Stage::Compute
               ? module.entries[0]->function
               : nullptr;
  }
  const string_view name = request.entries.empty() ? "main" : request.entries[0];
  Function* outermost = nullptr;
  for (Function* function : module.functions) {
    if (!function->is_used() && function->name == name.substr(name.rfind(':') + 1)) outermost = function;
  }
  return outermost;
}

}  // namespace

string_view run_shader(const Request& request, const Sources& sources, const JsonValue& input,
                       Lowering lower) {
  Module* module = lower(ir::kUnset);
  if (!module) return {};
  Function* function = function_to_run(*module, request);
  if (!function || (request.checks_passes && !function->entry)) {
    module->context.diagnostics.report({}, kNotRunnable)
        .note({}, "name it with -E; --check-passes needs an entry point");
    return {};
  }
  emulate_derivatives(*module);
  Runner runner(*module, sources, input);
  if (!runner.prepare()) return {};
  const string_view output = runner.run(function, request.is_traced, {});
  if (!request.checks_passes || module->context.diagnostics.has_errors()) return output;

  PassChecker checker(runner, request.is_traced ? runner.run(function, false, {}) : output,
                      request.targets[0]);
  module->observer = &checker;
  // The first run has said all that there is to say about the shader itself.
  module->context.diagnostics.ignore_warnings();
  if (optimize(*module)) translate(request.targets[0], [&](u32) { return module; });
  return output;
}

}  // namespace refract
