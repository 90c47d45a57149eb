#include "driver/trace.h"

#include "ir/passes/optimize.h"
#include "ir/print.h"
#include "support/json.h"

namespace refract {

namespace {

struct Step {
  ir::Pass pass;
  string_view text;
  List<Loc> lines;
};

struct Statement {
  size_t offset;
  Loc loc;
};

/// Records what happens to one module.
class Recorder final : public ir::PassObserver {
 public:
  explicit Recorder(Arena& arena) : steps_(arena), statements_(arena) {}

  void after(const ir::Pass& pass, ir::Module& module) override {
    Text text(module.arena);
    Vec<Loc> lines(module.arena);
    ir::print(module, text, &lines);
    steps_.push({pass, text.view(), lines.list()});
  }

  void before_statement(string_view printed, Loc loc) override {
    printed_ = printed;
    statements_.push({printed.size(), loc});
  }

  List<Step> steps() const { return steps_.list(); }

  /// A backend may put a preamble before what its printer wrote, or minify it past recognition.
  List<Loc> lines_of(string_view code) const {
    Vec<Loc> lines(steps_.arena());
    const size_t start = code.find(printed_);
    if (start == string_view::npos) return {};
    size_t scanned = 0;
    lines.push({});
    for (const Statement& statement : statements_) {
      for (; scanned < start + statement.offset; ++scanned) {
        if (code[scanned] == '\n') lines.push({});
      }
      lines.back() = statement.loc;
    }
    return lines.list();
  }

 private:
  Vec<Step> steps_;
  Vec<Statement> statements_;
  string_view printed_;
};

}  // namespace

string_view trace(Sources& sources, string_view path, Target target, Lowering lower) {
  Arena& arena = sources.arena();
  Map<const ir::Module*, Recorder*> recorders(arena);
  const Translation translation = translate(target, [&](u32) {
    ir::Module* module = lower(ir::kUnset);
    if (module) {
      module->observer = recorders[module] = arena.make<Recorder>(arena);
      module->observer->after({"lowering", nullptr, "The checked tree as IR, before any pass."}, *module);
    }
    return module && ir::optimize(*module) ? module : nullptr;
  });

  Text text(arena);
  Json json(text);
  const auto write_listing = [&](string_view listing, List<Loc> lines) {
    json.field("text", listing).key("lines").begin_array(Json::kOneLine);
    for (const Loc loc : lines) {
      const Position position = sources.position(loc);
      json.value(position.path == path ? position.line : 0);
    }
    json.end();
  };
  json.begin_array();
  for (const Code& code : translation.code) {
    const Recorder& recorder = *recorders.get(&code.reflector->module);
    json.begin_object()
        .field("entry", translation.code.size() > 1 ? code.entry : Name())
        .key("steps")
        .begin_array();
    for (const Step& step : recorder.steps()) {
      json.begin_object().field("name", step.pass.name).field("summary", step.pass.summary);
      write_listing(step.text, step.lines);
      json.end();
    }
    json.end().key("code").begin_object();
    write_listing(code.text, recorder.lines_of(code.text));
    json.end().end();
  }
  json.end();
  return text.view();
}

}  // namespace refract
