#include "sema/overloads.h"

#include "sema/templates.h"

namespace refract::sema {

namespace {

constexpr Error<2> kNoOverload{"no-matching-function", "no '{}' takes ({})"};
constexpr Error<2> kAmbiguous{"ambiguous-call", "more than one '{}' takes ({}) equally well"};

constexpr u32 kMaxCandidateNotes = 8;

Function* candidate_for(Checker& checker, const Overload& overload, const CallSite& site) {
  if (overload.function) return site.needs_template ? nullptr : overload.function;
  Vec<const Type*> types(checker.arena);
  for (const Expr* argument : site.arguments) types.push(argument->type);
  return deduce_function(checker, *overload.pattern, site.given, types.list(), site.loc);
}

bool takes_count(const Function& function, u32 count) {
  const u32 most = function.parameters.count();
  return count == most || (count < most && function.parameters[count]->has_default());
}

Cost argument_cost(Checker& checker, const Variable& parameter, const Type* argument) {
  if (argument->is_aggregate()) complete(checker, parameter.type, parameter.loc);
  if (parameter.type->record && is_open(parameter.type) && argument != parameter.type &&
      !argument->is_unknown())
    return argument->record && contains(argument->record->interfaces, parameter.type) ? kLeastRealConversion
                                                                                      : kImpossible;
  if (parameter.modifiers.has(ast::Modifier::GroupShared))
    return argument == parameter.type ? 0 : kImpossible;
  const Cost in = parameter.is_input() ? conversion_cost(checker, argument, parameter.type) : 0;
  // A derived struct stands for its base in both directions.
  if (derivation_depth(argument, parameter.type) > 0)
    return conversion_cost(checker, argument, parameter.type);
  const Cost out = parameter.is_output() ? conversion_cost(checker, parameter.type, argument) : 0;
  return max(in, out);
}

Cost call_cost(Checker& checker, const Function& function, const CallSite& site) {
  if (!takes_count(function, site.arguments.count())) return kImpossible;
  Cost total = 0;
  for (u32 i = 0; i < site.arguments.count(); ++i) {
    const Cost cost = argument_cost(checker, *function.parameters[i], site.arguments[i]->type);
    if (cost == kImpossible) return kImpossible;
    total += cost;
  }
  return total;
}

/// Decides between equal costs: lower is better.
u64 tie_rank(const Function& function, const CallSite& site) {
  u64 rank = 0;
  for (u32 i = 0; i < site.arguments.count(); ++i) {
    if (function.parameters[i]->is_output() && !site.arguments[i]->is_place) rank += u64{1} << 56;
  }
  // A template is more specialized the less its parameters stand for, and then the fewer take any type at
  // all.
  if (const Template* pattern = function.pattern) {
    rank += 2;
    for (u32 i = 0; i < function.arguments.count(); ++i) {
      const ast::TemplateParameter& variable = pattern->first->parameters[i];
      if (!variable.default_arg.type && !variable.default_arg.value)
        rank += u64{weight_of({function.arguments[i]})} << 16;
      for (const ast::Parameter& parameter : pattern->first->inner->as<ast::FunctionDecl>().parameters) {
        const ast::Path& path = parameter.type->path;
        if (path.parts.size() == 1 && path.parts[0].name == variable.name &&
            parameter.declarator.dimensions.empty())
          rank += 2;
      }
    }
  }
  const bool is_on_const = site.object && !site.object->is_place;
  return rank + (function.is_const == is_on_const ? 0 : 1);
}

void explain(Checker& checker, Diagnostic& error, const Overload& overload, const CallSite& site) {
  const Function* function = candidate_for(checker, overload, site);
  if (!function) {
    if (overload.pattern)
      error.note(overload.pattern->loc, "this template's arguments cannot be found from the call");
    if (overload.function) error.note(overload.function->loc, "this one is not a template");
    return;
  }
  if (!takes_count(*function, site.arguments.count())) {
    const u32 count = function->parameters.count();
    error.note(function->loc, "this one has {} parameter{}", count, count == 1 ? "" : "s");
    return;
  }
  for (u32 i = 0; i < site.arguments.count(); ++i) {
    const Variable& parameter = *function->parameters[i];
    if (argument_cost(checker, parameter, site.arguments[i]->type) != kImpossible) continue;
    error.note(parameter.loc, "this one needs '{}' for argument {}", checker.spell(parameter.type), i + 1);
    return;
  }
}

}  // namespace

Choice choose_overload(Checker& checker, List<const Overload*> overloads, const CallSite& site) {
  Choice best;
  for (const Overload* overload : overloads) {
    Function* function = candidate_for(checker, *overload, site);
    const Cost cost = function ? call_cost(checker, *function, site) : kImpossible;
    if (cost == kImpossible || cost > best.cost || function == best.function) continue;
    if (cost < best.cost || tie_rank(*function, site) < tie_rank(*best.function, site)) {
      best = {.function = function, .cost = cost};
    } else if (tie_rank(*function, site) == tie_rank(*best.function, site)) {
      best.rival = function;
    }
  }
  return best;
}

void report_no_choice(Checker& checker, List<const Overload*> overloads, const CallSite& site,
                      const Choice& choice) {
  Text types(checker.arena);
  for (const Expr* argument : site.arguments) types << (types.empty() ? "" : ", ") << *argument->type;
  if (choice.rival) {
    checker.report(site.loc, kAmbiguous, site.name, types.view())
        .note(choice.rival->loc, "this is one")
        .note(choice.function->loc, "this is another");
    return;
  }
  Diagnostic& error = checker.report(site.loc, kNoOverload, site.name, types.view());
  for (u32 i = min(overloads.count(), kMaxCandidateNotes); i-- > 0;)
    explain(checker, error, *overloads[i], site);
}

}  // namespace refract::sema
