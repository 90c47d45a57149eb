#include "ir/print.h"

#include <cmath>

#include "ir/attributes.h"
#include "ir/text_form.h"
#include "ir/texture_call.h"

namespace refract::ir {
namespace {

/// Gives each thing a spelling of its own: `name`, then `name.1`, and plain numbers for the unnamed.
class Labels {
 public:
  explicit Labels(Arena& arena) : numbers_(arena), counts_(arena) {}

  /// True if it had no label yet.
  bool add(const void* thing, Name name) {
    u32& number = numbers_[thing];
    if (number != 0) return false;
    number = ++counts_[name];
    return true;
  }

  u32 number_of(const void* thing) const { return numbers_.get(thing); }

 private:
  Map<const void*, u32> numbers_;
  Map<Name, u32> counts_;
};

/// Structs and named constants are written as they are first met, each kind in a section ahead of the code.
struct Section {
  explicit Section(Arena& arena) : text(arena), lines(arena) {}

  Text text;
  Vec<Loc> lines;
};

class Printer final : Attributes {
 public:
  explicit Printer(Module& module) : Attributes(module) {}

  bool has_lasting_numbers = false;
  Map<const Inst*, string_view>* first_lines = nullptr;

  void run(Text& out, Vec<Loc>* lines) {
    for (Global* global : module_.globals) print_global(global);
    for (Function* function : callees_first(module_, module_.functions.list())) print_function(function);
    if (!module_.entries.empty()) separate();
    for (EntryPoint* entry : module_.entries) print_entry(entry);

    Section all(arena_);
    section_ = &all;
    for (const Section* section : {&structs_, &constants_, &code_}) {
      if (section->text.empty()) continue;
      separate();
      all.text << section->text.view();
      all.lines.append(section->lines.list());
    }
    out << all.text.view();
    if (lines) lines->append(all.lines.list());
  }

 private:
  Text& out() { return section_->text; }
  Text& start_line() { return out().format("{:{}}", "", 2 * depth_); }
  void end_line(Loc loc) {
    out() << '\n';
    section_->lines.push(loc);
  }
  void separate() {
    if (!out().empty()) end_line({});
  }

  /// Runs `write` aside, since it may add to `section` too, and then appends what it wrote.
  void declare(Section& section, Callback<void()> write) {
    Section aside(arena_);
    Section* outer = section_;
    section_ = &aside;
    write();
    section_ = outer;
    section.text << aside.text.view();
    section.lines.append(aside.lines.list());
  }

  void print_string(string_view text) {
    out() << '"';
    for (const char c : text) {
      if (c == '"' || c == '\\' || c == '\n') out() << '\\';
      out() << (c == '\n' ? 'n' : c);
    }
    out() << '"';
  }

  void print_word(string_view word) {
    bool is_plain = !word.empty() && !is_digit(word[0]);
    for (const char c : word) is_plain &= is_word_character(c);
    if (!is_plain) return print_string(word);
    out() << word;
  }

  void print_label(char sigil, Name name, u32 number) {
    out() << sigil;
    if (name) print_word(name.text());
    if (!name) out() << number;
    if (name && number > 1) out() << '.' << number - 1;
  }

  void print(const Type* type) {
    if (!type->is(TypeKind::Struct)) return print_type(out(), *type, [&](const Type& part) { print(&part); });
    if (struct_labels_.add(type, type->name)) declare(structs_, [&] { print_struct(type); });
    print_label('$', type->name, struct_labels_.number_of(type));
  }

  void print_struct(const Type* type) {
    out() << "struct ";
    print(type);
    out() << " {";
    end_line({});
    for (Member member : type->members) {
      out() << "  ";
      print_word(member.name.text());
      print_annotation(member.type);
      describe(member);
      end_line(member.loc);
    }
    out() << '}';
    end_line({});
  }

  void print_annotation(const Type* type) {
    if (type->is(TypeKind::Void)) return;
    out() << ": ";
    print(type);
  }

  void print_number(const Constant* constant) {
    const Scalar scalar = constant->type->scalar;
    const size_t start = out().size();
    if (scalar == Scalar::Bool) {
      out() << (constant->bits ? "true" : "false");
    } else if (is_signed(scalar)) {
      out() << constant->integer();
    } else if (is_unsigned(scalar)) {
      out() << constant->bits;
    } else if (!std::isfinite(constant->real())) {
      out().format("{:#x}", constant->bits);
    } else {
      scalar == Scalar::F64 ? out().format("{}", constant->real())
                            : out().format("{}", static_cast<float>(constant->real()));
      if (out().view().find_first_of(".e", start) == string_view::npos) out() << ".0";
    }
  }

  /// A part of a composite needs nothing to tell its type.
  void print_literal(const Constant* constant, bool is_part) {
    const Type* type = constant->type;
    const bool is_scalar = type->is(TypeKind::Scalar);
    const bool is_evident = type->has(Scalar::Bool) || type->has(Scalar::I32) || type->has(Scalar::U32) ||
                            (is_scalar && type->has(Scalar::F32) && std::isfinite(constant->real()));
    if (is_scalar && (is_part || is_evident)) {
      print_number(constant);
      if (!is_part && type->has(Scalar::U32)) out() << 'u';
      return;
    }
    if (!is_part) print(type);
    out() << '(';
    if (is_scalar) print_number(constant);
    for (const Constant* const& part : constant->parts) {
      if (&part != constant->parts.data()) out() << ", ";
      part->name ? print(part) : print_literal(part, true);
    }
    out() << ')';
  }

  void print(const Value* value) {
    const Constant* constant = value ? value->as<Constant>() : nullptr;
    if (!value) {
      out() << "missing";
    } else if (value->as<Inst>() || value->as<Parameter>()) {
      local_labels_.add(value, value->name);
      print_label('%', value->name,
                  has_lasting_numbers && !value->name ? value->id : local_labels_.number_of(value));
    } else if (constant && !constant->name) {
      print_literal(constant, false);
    } else {
      if (global_labels_.add(value, value->name) && constant)
        declare(constants_, [&] { print_constant(constant); });
      print_label('@', value->name, global_labels_.number_of(value));
    }
  }

  void print_constant(const Constant* constant) {
    out() << "constant ";
    print(constant);
    out() << " = ";
    print_literal(constant, false);
    end_line(constant->loc);
  }

  void print_global(Global* global) {
    out() << kSpaceNames[static_cast<u32>(global->space)] << ' ';
    print(global);
    print_annotation(global->type);
    if (global->initializer) {
      out() << " = ";
      print(global->initializer);
    }
    describe(*global);
    end_line(global->loc);
  }

  void print_function(Function* function) {
    local_labels_ = Labels(arena_);
    separate();
    out() << "function ";
    print(function);
    out() << '(';
    for (Parameter* parameter : function->parameters) {
      if (parameter != function->parameters[0]) out() << ", ";
      print(parameter);
      print_annotation(parameter->type);
      describe(*parameter);
    }
    out() << ')';
    print_annotation(function->type);
    describe(*function);
    print_block(function->body, function->loc);
    end_line({});
  }

  void print_entry(EntryPoint* entry) {
    out() << "entry " << name_of(entry->stage) << ' ';
    print(entry->function);
    for (const Vec<Global*>* variables : {&entry->inputs, &entry->outputs}) {
      for (const Global* variable : *variables) {
        out() << ", ";
        print(variable);
      }
    }
    describe(*entry);
    end_line(entry->function->loc);
  }

  void print_block(const Block* block, Loc loc) {
    out() << " {";
    end_line(loc);
    ++depth_;
    for (Inst* inst : block->insts()) print_inst(inst);
    --depth_;
    start_line() << '}';
  }

  void print_operands(const Inst* inst) {
    u32 role = 0;
    for (const Use& use : inst->operands) {
      out() << (use.index() == 0 ? " " : ", ");
      if (is_texture(inst->op) && use.index() > 0) {
        while (++role + 1 < std::size(TextureCall::kOperandNames) && (inst->immediate >> role & 1) == 0)
          continue;
        out() << TextureCall::kOperandNames[role] << ": ";
      }
      print(use.value);
    }
    if (inst->op == Op::Extract) out() << ", " << inst->immediate;
    if (inst->op == Op::Gather) out() << ", component: " << (inst->immediate >> TextureCall::kComponentShift);
    if (inst->op == Op::Swizzle || inst->op == Op::StoreSwizzle) {
      out() << ", ";
      const Type* picked = inst->op == Op::Swizzle ? inst->type : inst->operand(1)->type;
      for (u32 i = 0; i < picked->count; ++i) out() << kLaneNames[lane_of(inst->immediate, i)];
    }
  }

  void print_case(const Block* block, Loc loc) {
    start_line() << "case";
    for (const Constant* const& label : block->labels) {
      out() << (&label == block->labels.data() ? " " : ", ");
      print(label);
    }
    if (block->is_default) out() << (block->labels.empty() ? " default" : ", default");
    print_block(block, loc);
    end_line({});
  }

  void print_inst(Inst* inst) {
    const size_t start = start_line().size();
    if (!inst->type->is(TypeKind::Void)) {
      print(inst);
      print_annotation(inst->type);
      out() << " = ";
    }
    out() << info(inst->op).text;
    print_operands(inst);
    describe(*inst);
    if (first_lines) (*first_lines)[inst] = out().view().substr(start);
    if (inst->op == Op::Switch) {
      out() << " {";
      end_line(inst->loc);
      ++depth_;
      for (const Block* block : inst->blocks) print_case(block, inst->loc);
      --depth_;
      start_line() << '}';
    } else {
      for (size_t i = 0; i < inst->blocks.size(); ++i) {
        if (i > 0) out() << ' ' << later_block_name(inst->op, i);
        print_block(inst->blocks[i], inst->loc);
      }
    }
    end_line(inst->loc);
  }

  void flag(string_view key, bool& value) override {
    if (value) out() << " !" << key;
  }

  void number(string_view key, u32& value, u32 usual, List<string_view> words) override {
    if (value == usual) return;
    out() << " !" << key << '=';
    value < words.count() ? out() << words[value] : out() << value;
  }

  void text(string_view key, string_view& value, string_view usual) override {
    if (value == usual) return;
    out() << " !" << key << '=';
    print_word(value);
  }

  void type(string_view key, const Type*& value, const Type* usual) override {
    if (!value || value == usual) return;
    out() << " !" << key << '=';
    print(value);
  }

  Arena& arena_ = module_.arena;
  Section structs_{arena_};
  Section constants_{arena_};
  Section code_{arena_};
  Section* section_ = &code_;
  Labels struct_labels_{arena_};
  Labels global_labels_{arena_};
  Labels local_labels_{arena_};
  u32 depth_ = 0;
};

}  // namespace

void print(Module& module, Text& out, Vec<Loc>* lines) { Printer(module).run(out, lines); }

void print_with_lasting_numbers(Module& module, Text& out) {
  Printer printer(module);
  printer.has_lasting_numbers = true;
  printer.run(out, nullptr);
}

Map<const Inst*, string_view> first_lines(Module& module) {
  Map<const Inst*, string_view> lines(module.arena);
  Text whole(module.arena);
  Printer printer(module);
  printer.first_lines = &lines;
  printer.run(whole, nullptr);
  return lines;
}

}  // namespace refract::ir
