#include "sema/check.h"

namespace refract::sema {

namespace {

constexpr Error<2> kAttributeArguments{"attribute-arguments", "'{}' takes {}"};

constexpr Warning<2> kMisspeltAttribute{"unknown-attributes",
                                        "'{}' is no attribute, so it is ignored; did you mean '{}'?"};

constexpr string_view kCommonAttributes[] = {"numthreads", "shader", "earlydepthstencil",
                                             "unroll",     "branch", "flatten"};

/// The `vk::` attributes that take one number.
struct NumberAttribute {
  string_view name;
  u32 Attributes::* value;
};

constexpr NumberAttribute kNumberAttributes[] = {
    {"location", &Attributes::location},
    {"index", &Attributes::blend_index},
    {"offset", &Attributes::offset},
    {"constant_id", &Attributes::constant_id},
    {"counter_binding", &Attributes::counter_binding},
};

class AttributeReader {
 public:
  AttributeReader(Checker& checker, const ast::Attribute& syntax, Attributes& result)
      : checker_(checker), syntax_(syntax), result_(result) {}

  /// The rest are hints, such as `unroll`, or belong to stages that are refused by name.
  void read() {
    if (syntax_.scope == "vk") {
      read_vulkan();
    } else if (syntax_.scope == "refract") {
      result_.has_loose_uniforms |= is("loose_uniforms");
      if (is("host") || is("raw")) read_spelling();
    } else if (is("numthreads")) {
      read_numbers({&result_.threads[0], &result_.threads[1], &result_.threads[2]}, 3, "three numbers");
      result_.threads_loc = syntax_.loc;
    } else if (is("shader")) {
      result_.shader = read_string();
      result_.shader_loc = syntax_.loc;
    } else if (is("earlydepthstencil")) {
      result_.has_early_depth_stencil = true;
    } else if (!syntax_.scope) {
      report_misspelling();
    }
  }

 private:
  bool is(string_view name) const { return equal_ignoring_case(syntax_.name.text(), name); }

  void report_misspelling() {
    for (const string_view name : kCommonAttributes) {
      if (is(name)) return;
    }
    Suggestion suggestion(syntax_.name.text());
    for (const string_view name : kCommonAttributes) suggestion.consider(name);
    if (!suggestion.best().empty())
      checker_.report(syntax_.loc, kMisspeltAttribute, syntax_.name, suggestion.best());
  }

  void read_vulkan() {
    for (const NumberAttribute& attribute : kNumberAttributes) {
      if (is(attribute.name)) read_numbers({&(result_.*attribute.value)}, 1, "one number");
    }
    if (is("binding"))
      read_numbers({&result_.binding, &result_.set}, 1, "a binding and, if it is not zero, a set");
    if (is("image_format")) result_.image_format = read_string();
    if (is("builtin")) result_.builtin = read_string();
    result_.is_push_constant |= is("push_constant");
    result_.has_early_depth_stencil |= is("early_and_late_tests");
    const string_view name = syntax_.name.text();
    if (name.starts_with("ext_") || name.starts_with("shader_record")) result_.unsupported = &syntax_;
  }

  void read_numbers(List<u32*> targets, u32 least, const char* expected) {
    bool is_valid = syntax_.args.size() >= least && syntax_.args.size() <= targets.size();
    for (u32 i = 0; is_valid && i < syntax_.args.count(); ++i) {
      i64 value = 0;
      if (!evaluate_integer(checker_, check_expr(checker_, *syntax_.args[i]), "an attribute's argument",
                            value))
        return;
      is_valid = value >= 0 && value < kUnset;
      *targets[i] = static_cast<u32>(value);
    }
    if (!is_valid) checker_.report(syntax_.loc, kAttributeArguments, syntax_.name, expected);
  }

  void read_spelling() {
    Vec<string_view> texts(checker_.arena);
    for (const ast::Expr* argument : syntax_.args) {
      texts.push(argument->kind == ast::ExprKind::String ? argument->as<ast::StringExpr>().value : "");
    }
    const bool has_target = texts.size() == 2 && contains(List<string_view>{"wgsl", "glsl", "msl"}, texts[0]);
    if (contains(texts, "") || !(has_target || (texts.size() < 2 && is("host")))) {
      checker_.report(syntax_.loc, kAttributeArguments, syntax_.name,
                      "\"wgsl\", \"glsl\" or \"msl\", and then its text there");
    }
    Vec<ir::Spelling> spellings(checker_.arena, result_.spellings);
    spellings.push({has_target ? texts[0] : "", texts.empty() ? "" : texts.back()});
    result_.spellings = spellings.list();
    result_.is_raw |= is("raw");
  }

  string_view read_string() {
    if (syntax_.args.size() == 1 && syntax_.args[0]->kind == ast::ExprKind::String)
      return syntax_.args[0]->as<ast::StringExpr>().value;
    checker_.report(syntax_.loc, kAttributeArguments, syntax_.name, "one string");
    return {};
  }

  Checker& checker_;
  const ast::Attribute& syntax_;
  Attributes& result_;
};

}  // namespace

const Attributes* check_attributes(Checker& checker, List<ast::Attribute> syntax) {
  if (syntax.empty()) return &kNoAttributes;
  auto* result = checker.arena.make<Attributes>();
  for (const ast::Attribute& attribute : syntax) AttributeReader(checker, attribute, *result).read();
  return result;
}

}  // namespace refract::sema
