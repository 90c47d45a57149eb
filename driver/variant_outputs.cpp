#include "driver/variant_outputs.h"

#include "driver/paths.h"
#include "support/json.h"

namespace refract {

namespace {

constexpr Error<1> kGuardedVersionsDiffer{"guarded-versions-differ",
                                          "the variants of '{}' need different GLSL versions"};

/// One distinct output, and the variants that have it.
struct Arm {
  const Output* output;
  Vec<u32> variants;
  string_view path;
};

/// The distinct outputs that the arguments send to one path.
struct Ladder {
  Vec<Arm*> arms;
};

string_view first_line(string_view text) { return text.substr(0, text.find('\n') + 1); }

class Merger {
 public:
  Merger(Context& context, const Request& request) : context_(context), request_(request) {}

  List<Output> merge(List<List<const Output*>> variants) {
    for (u32 variant = 0; variant < variants.count(); ++variant) {
      for (const Output* output : variants[variant]) arm_of(output).variants.push(variant);
    }
    for (const Ladder* ladder : ladders_) {
      if (request_.is_guarded && ladder->arms[0]->output->kind == REFRACT_OUTPUT_CODE) {
        add_guarded(*ladder);
      } else {
        add_numbered(*ladder);
      }
    }
    add_manifest(variants);
    return outputs_.list();
  }

 private:
  Arm& arm_of(const Output* output) {
    if (Arm* known = arms_.get(output)) return *known;
    Ladder*& ladder = ladder_at_[output->path];
    if (!ladder) ladder = ladders_.push(arena_.make<Ladder>(Vec<Arm*>(arena_)));
    return *(arms_[output] = ladder->arms.push(arena_.make<Arm>(output, Vec<u32>(arena_), output->path)));
  }

  void add_numbered(const Ladder& ladder) {
    for (Arm* arm : ladder.arms) {
      arm->path =
          format(arena_, "{}.{}{}", without_extension(arm->path), arm->variants[0], extension_of(arm->path));
      outputs_.push(*arm->output).path = arm->path;
    }
  }

  void append_condition(Text& text, u32 variant) const {
    for (u32 axis = 0; axis < axes_.count(); ++axis) {
      const string_view value = variant_value(axes_, variant, axis);
      const bool is_number = value.find_first_not_of("0123456789") == string_view::npos;
      text.format(is_number ? "{}{} == {}" : "{}defined({}_{})", axis > 0 ? " && " : "", axes_[axis].name,
                  value);
    }
  }

  /// `#version` must come first, so it alone is outside the arms.
  void add_guarded(const Ladder& ladder) {
    const Output& first = *ladder.arms[0]->output;
    const string_view version = first_line(first.text);
    Text text(arena_);
    text << version;
    for (const Arm* arm : ladder.arms) {
      if (first_line(arm->output->text) != version) {
        context_.diagnostics.report({}, kGuardedVersionsDiffer, first.path)
            .note({}, "name a version in --target");
      }
      text << (arm->output == &first ? "#if " : "#elif ");
      for (const u32 variant : arm->variants)
        append_condition(text << (variant == arm->variants[0] ? "" : " || "), variant);
      text << '\n' << arm->output->text.substr(first_line(arm->output->text).size());
    }
    text << "#else\n#error the macros select no variant\n#endif\n";
    outputs_.push(first).text = text.view();
  }

  void add_manifest(List<List<const Output*>> variants) {
    Text text(arena_);
    Json json(text);
    json.begin_object().field("version", 1).key("variants").begin_array();
    for (u32 variant = 0; variant < variants.count(); ++variant) {
      json.begin_object(Json::kOneLine).key("defines").begin_object();
      for (u32 axis = 0; axis < axes_.count(); ++axis)
        json.field(axes_[axis].name, variant_value(axes_, variant, axis));
      json.end().key("files").begin_object();
      for (const Output* output : variants[variant]) json.field(output->path, arms_.get(output)->path);
      json.end().end();
    }
    json.end().end();
    outputs_.push({REFRACT_OUTPUT_MANIFEST,
                   format(arena_, "{}.variants.json", without_extension(request_.output_path)), text.view()});
  }

  Context& context_;
  const Request& request_;
  Arena& arena_ = context_.arena;
  List<VariantAxis> axes_ = request_.variants.list();
  Map<const Output*, Arm*> arms_{arena_};
  Map<string_view, Ladder*> ladder_at_{arena_};
  Vec<Ladder*> ladders_{arena_};
  Vec<Output> outputs_{arena_};
};

}  // namespace

string_view variant_value(List<VariantAxis> axes, u32 variant, u32 axis) {
  for (u32 later = axis + 1; later < axes.count(); ++later) variant /= axes[later].values.count();
  return axes[axis].values[variant % axes[axis].values.count()];
}

List<Output> merge_variant_outputs(Context& context, const Request& request,
                                   List<List<const Output*>> variants) {
  return Merger(context, request).merge(variants);
}

}  // namespace refract
