#include "ir/read.h"

#include "ir/attributes.h"
#include "ir/number.h"
#include "ir/resource.h"
#include "ir/scanner.h"
#include "ir/text_form.h"
#include "ir/texture_call.h"
#include "ir/verify.h"

namespace refract::ir {
namespace {

/// Of blocks, types and constants, so that reading them fits the stack.
constexpr u32 kMaxDepth = 400;

/// `%name.2`: the number tells apart things of one name, and is all that an unnamed one has.
using Label = Pair<Name, u64>;

class Reader final : Attributes {
 public:
  Reader(Module& module, string_view text, Loc start)
      : Attributes(module), in_(module.context, text, start) {}

  bool run() {
    while (in_.skip_blank_lines()) {
      loc_ = in_.loc();
      if (in_.accept_word("struct")) {
        read_struct();
      } else if (in_.accept_word("constant")) {
        read_named_constant();
      } else if (in_.accept_word("function")) {
        read_function();
      } else if (in_.accept_word("entry")) {
        read_entry();
      } else {
        read_global();
      }
      in_.expect_line_end();
    }
    return !in_.has_failed();
  }

 private:
  class Nesting {
   public:
    explicit Nesting(Reader& reader) : depth_(reader.depth_) {
      if (++depth_ > kMaxDepth) reader.in_.fail("less nesting");
    }
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { --depth_; }

   private:
    u32& depth_;
  };

  Label read_label(char sigil) {
    in_.expect(sigil);
    if (is_digit(in_.peek())) return {{}, in_.count()};
    const Name name = module_.name(in_.word());
    return {name, in_.accept('.') ? in_.count() : 0};
  }

  template <typename T>
  void define(Map<Label, T*>& scope, Label label, std::type_identity_t<T>* thing) {
    if (scope.contains(label)) in_.fail("a name that is not yet taken");
    scope[label] = thing;
  }

  template <typename Record>
  void read_attributes(Record& record) {
    while (in_.accept('!')) {
      has_matched_ = false;
      describe(record);
      if (!has_matched_) in_.fail("an attribute of this kind of thing");
    }
  }

  bool matches(string_view key) { return !has_matched_ && (has_matched_ = in_.accept_word(key)); }

  bool assigns(string_view key) {
    if (!matches(key)) return false;
    in_.expect('=');
    return true;
  }

  void flag(string_view key, bool& value) override { value |= matches(key); }

  void number(string_view key, u32& value, u32 /*usual*/, List<string_view> words) override {
    if (assigns(key))
      value = words.empty() ? in_.count() : in_.choice(words, "one of this attribute's values");
  }

  void text(string_view key, string_view& value, string_view /*usual*/) override {
    if (assigns(key)) value = in_.word();
  }

  void type(string_view key, const Type*& value, const Type* /*usual*/) override {
    if (assigns(key)) value = read_type();
  }

  /// Null if the word is not like `f32`, `f32x4` or `f32x4x4`.
  const Type* numeric_type(string_view word) {
    for (const string_view& name : kScalarNames) {
      if (!word.starts_with(name)) continue;
      const auto scalar = static_cast<Scalar>(&name - kScalarNames);
      const string_view shape = word.substr(name.size());
      const auto count_at = [&](size_t i) {
        return shape[i] == 'x' && shape[i + 1] >= '1' && shape[i + 1] <= '4'
                   ? static_cast<u32>(shape[i + 1] - '0')
                   : 0;
      };
      if (shape.empty()) return types_.scalar(scalar);
      if (shape.size() == 2 && count_at(0)) return types_.vector(scalar, count_at(0));
      if (shape.size() == 4 && count_at(0) && count_at(2))
        return types_.matrix(scalar, count_at(0), count_at(2));
    }
    return nullptr;
  }

  void read_shape_flag(ResourceShape& shape) {
    for (const ShapeFlag& flag : kShapeFlags) {
      if (!in_.accept_word(flag.name)) continue;
      shape.*flag.field = true;
      return;
    }
    shape.normalization =
        static_cast<Normalization>(1 + in_.choice({"unorm", "snorm"}, "a resource's property"));
  }

  const Type* read_resource_type(TypeKind kind, ResourceShape shape) {
    const Type* element = nullptr;
    if (kind == TypeKind::Sampler) {
      if (!in_.accept('<')) return types_.resource(kind, shape, element);
      read_shape_flag(shape);
    } else {
      in_.expect('<');
      element = read_type();
    }
    while (in_.accept(',')) read_shape_flag(shape);
    in_.expect('>');
    return types_.resource(kind, shape, element);
  }

  const Type* read_named_type() {
    const string_view word = in_.peek_word();
    if (const Type* numeric = numeric_type(word); numeric && in_.accept_word(word)) return numeric;
    if (in_.accept_word("sampler")) return read_resource_type(TypeKind::Sampler, {});
    for (const string_view& name : kDimensionNames) {
      if (!word.starts_with("texture_") || !in_.accept_word(format(arena_, "texture_{}", name))) continue;
      return read_resource_type(TypeKind::Texture,
                                {.dimension = static_cast<Dimension>(&name - kDimensionNames)});
    }
    for (const string_view& name : kBufferKindNames) {
      if (!word.starts_with(name) || !in_.accept_word(format(arena_, "{}_buffer", name))) continue;
      return read_resource_type(TypeKind::Buffer,
                                {.buffer = static_cast<BufferKind>(&name - kBufferKindNames)});
    }
    if (!in_.accept_word("atomic")) in_.fail("a type");
    in_.expect('<');
    const Type* atomic = types_.atomic(static_cast<Scalar>(in_.choice(kScalarNames, "a scalar type")));
    in_.expect('>');
    return atomic;
  }

  const Type* read_type() {
    const Nesting nesting(*this);
    if (in_.accept('*')) return types_.pointer(read_type());
    if (in_.accept('[')) {
      const u32 count = in_.peek() == ']' ? 0 : in_.count();
      in_.expect(']');
      return types_.array(read_type(), count);
    }
    if (in_.peek() != '$') return read_named_type();
    if (const Type* structure = structs_.get(read_label('$'))) return structure;
    in_.fail("a struct that is declared above");
    return types_.int32();
  }

  const Type* read_annotation() { return in_.accept(':') ? read_type() : types_.void_type(); }

  const Type* read_required_annotation() {
    in_.expect(':');
    return read_type();
  }

  /// Reads `item` on each line up to the closing brace.
  void read_lines(Callback<void()> item) {
    const Nesting nesting(*this);
    in_.expect('{');
    while (in_.skip_blank_lines() && in_.peek() != '}') {
      loc_ = in_.loc();
      item();
      if (in_.peek() != '}') in_.expect_line_end();
    }
    in_.expect('}');
  }

  void read_struct() {
    const Label label = read_label('$');
    Vec<Member> members(arena_);
    read_lines([&] {
      const string_view name = in_.word();
      read_attributes(
          members.push({name.empty() ? Name() : module_.name(name), read_required_annotation(), loc_}));
    });
    define(structs_, label, types_.structure(label.first, members.list()));
  }

  /// A null `type` is told by the spelling.
  Constant* read_number(const Type* type) {
    string_view numeral = in_.numeral();
    const bool is_truth = numeral == "true" || numeral == "false";
    const bool is_hexadecimal = numeral.starts_with("0x");
    if (!type && numeral.ends_with('u')) {
      numeral.remove_suffix(1);
      type = types_.uint32();
    } else if (!type) {
      const bool is_real = !is_hexadecimal && numeral.find_first_of(".e") != string_view::npos;
      type = is_truth ? types_.boolean() : is_real ? types_.float32() : types_.int32();
    }
    u64 bits = 0;
    if (!parse_scalar(arena_, type->scalar, numeral, bits)) in_.fail("a value");
    return module_.from_bits(type, bits);
  }

  Constant* read_part(const Type* type) {
    Constant* part = in_.peek() == '@'            ? read_constant()
                     : type->is(TypeKind::Scalar) ? read_number(type)
                                                  : read_parts(type);
    if (part->type != type) in_.fail("a constant of the part's type");
    return part;
  }

  Constant* read_parts(const Type* type) {
    const Nesting nesting(*this);
    in_.expect('(');
    if (in_.accept(')')) return module_.zero(type);
    Vec<Constant*> parts(arena_);
    while (parts.size() < type->count && !in_.has_failed()) {
      if (!parts.empty()) in_.expect(',');
      parts.push(type->is(TypeKind::Scalar) ? read_number(type) : read_part(type->part(parts.size())));
    }
    in_.expect(')');
    if (in_.has_failed()) return module_.zero(type);
    return type->is(TypeKind::Scalar) ? parts[0] : module_.composite(type, parts.list());
  }

  Value* read_value() {
    const char first = in_.peek();
    if (first == '%' || first == '@') {
      if (Value* value = (first == '%' ? locals_ : globals_).get(read_label(first))) return value;
      in_.fail("a name that is defined above");
      return module_.zero(types_.int32());
    }
    const bool is_number =
        is_digit(first) || first == '-' || in_.peek_word() == "true" || in_.peek_word() == "false";
    return is_number ? read_number(nullptr) : read_parts(read_type());
  }

  Constant* read_constant() {
    if (Constant* constant = read_value()->as<Constant>()) return constant;
    in_.fail("a constant");
    return module_.zero(types_.int32());
  }

  void read_named_constant() {
    const Loc loc = loc_;
    const Label label = read_label('@');
    in_.expect('=');
    define(globals_, label, module_.named(read_constant(), label.first, loc));
  }

  void read_global() {
    const auto space =
        static_cast<Space>(1 + in_.choice(List<string_view>(kSpaceNames).subspan(1), "a declaration"));
    const Label label = read_label('@');
    const Type* type = read_required_annotation();
    Global* global =
        module_.add_global(space, type->is(TypeKind::Pointer) ? type->element : type, label.first, loc_);
    if (global->type != type) in_.fail("a pointer's type for a variable, and for nothing else");
    if (in_.accept('=')) global->initializer = read_constant();
    if (space == Space::Input || space == Space::Output) global->variable = arena_.make<StageVariable>();
    if (space == Space::Resource || space == Space::Uniform || space == Space::Storage) {
      global->resource = arena_.make<Resource>(label.first, loc_, type);
      global->resource->declaration = global->resource;
    }
    read_attributes(*global);
    define(globals_, label, global);
  }

  void read_function() {
    const Label label = read_label('@');
    Function* function = module_.add_function(label.first, nullptr, {}, loc_);
    locals_ = Map<Label, Value*>(arena_);
    Vec<Parameter*> parameters(arena_);
    in_.expect('(');
    while (in_.peek() == '%') {
      const Label name = read_label('%');
      read_attributes(
          *parameters.push(module_.make_parameter(function, read_required_annotation(), name.first)));
      define(locals_, name, parameters.back());
      if (!in_.accept(',')) break;
    }
    in_.expect(')');
    function->parameters = {parameters.data(), parameters.size()};
    function->type = read_annotation();
    read_attributes(*function);
    read_block(function->body);
    define(globals_, label, function);
  }

  void read_entry() {
    const auto stage = static_cast<Stage>(
        in_.choice({name_of(Stage::Vertex), name_of(Stage::Pixel), name_of(Stage::Compute)}, "a stage"));
    Function* function = read_value()->as<Function>();
    if (!function || function->entry) return in_.fail("a function that is not yet an entry point");
    function->entry = module_.entries.push(
        arena_.make<EntryPoint>(function->name, stage, function, Vec<Global*>(arena_), Vec<Global*>(arena_)));
    while (in_.accept(',')) {
      Global* global = read_value()->as<Global>();
      if (!global || !global->variable) return in_.fail("an input or output");
      (global->space == Space::Input ? function->entry->inputs : function->entry->outputs).push(global);
    }
    read_attributes(*function->entry);
  }

  void read_block(Block* block) {
    read_lines([&] { read_blocks_of(read_inst(block)); });
  }

  Op read_op() {
    const string_view word = in_.peek_word();
    if (const std::optional<Op> op = find_op(word); op && in_.accept_word(word)) return *op;
    in_.fail("an operation");
    return Op::Unreachable;
  }

  u32 read_lanes(u32 count) {
    const string_view letters = in_.word();
    if (letters.size() != count || count > 4 || letters.find_first_not_of(kLaneNames) != string_view::npos) {
      in_.fail("one of x, y, z and w for each component");
      return 0;
    }
    u32 lanes[4];
    for (u32 i = 0; i < count; ++i) lanes[i] = static_cast<u32>(kLaneNames.find(letters[i]));
    return pack_lanes(List<u32>(lanes, count));
  }

  void read_texture_operand(Inst* inst) {
    if (in_.accept_word("component")) {
      in_.expect(':');
      inst->immediate |= in_.count() % 4 << TextureCall::kComponentShift;
      return;
    }
    const u32 role = in_.choice(TextureCall::kOperandNames, "an operand's role");
    if (inst->immediate >> role != 0) in_.fail("operands in their usual order");
    inst->immediate |= 1U << role;
    in_.expect(':');
    operands_.push(read_value());
  }

  void read_operands(Inst* inst) {
    operands_.clear();
    if (contains(string_view("\n!{}", 5), in_.peek())) return;
    operands_.push(read_value());
    if (is_texture(inst->op)) inst->immediate = 1;
    while (in_.accept(',')) {
      if (is_texture(inst->op)) {
        read_texture_operand(inst);
      } else if (inst->op == Op::Extract) {
        inst->immediate = in_.count();
      } else if (inst->op == Op::Swizzle || (inst->op == Op::StoreSwizzle && operands_.size() == 2)) {
        inst->immediate = read_lanes((inst->op == Op::Swizzle ? inst->type : operands_[1]->type)->count);
      } else {
        operands_.push(read_value());
      }
    }
    module_.set_operands(inst, operands_.list());
  }

  Inst* read_inst(Block* block) {
    const bool has_result = in_.peek() == '%';
    const Label label = has_result ? read_label('%') : Label{};
    const Type* type = has_result ? read_required_annotation() : nullptr;
    if (has_result) in_.expect('=');
    const Op op = read_op();
    Inst* inst = module_.make_inst(op, type, {}, op == Op::If ? 2 : op == Op::Loop ? 3 : 0);
    inst->name = label.first;
    inst->loc = loc_;
    block->insert(inst, nullptr);
    read_operands(inst);
    read_attributes(*inst);
    if (has_result) define(locals_, label, inst);
    return inst;
  }

  Block* read_case(Inst* owner) {
    auto* block = arena_.make<Block>(Block{.owner = owner, .function = owner->function()});
    in_.choice({"case"}, "'case'");
    Vec<Constant*> labels(arena_);
    do {
      if (in_.accept_word("default")) {
        block->is_default = true;
      } else {
        labels.push(read_constant());
      }
    } while (in_.accept(','));
    block->labels = labels.list();
    read_block(block);
    return block;
  }

  void read_blocks_of(Inst* inst) {
    for (size_t i = 0; i < inst->blocks.size(); ++i) {
      if (i > 0) in_.choice({later_block_name(inst->op, i)}, "the next block's name");
      read_block(inst->blocks[i]);
    }
    if (inst->op != Op::Switch) return;
    Vec<Block*> cases(arena_);
    read_lines([&] { cases.push(read_case(inst)); });
    inst->blocks = {cases.data(), cases.size()};
  }

  Scanner in_;
  Arena& arena_ = module_.arena;
  Types& types_ = module_.types;
  Map<Label, const Type*> structs_{arena_};
  Map<Label, Value*> globals_{arena_};
  Map<Label, Value*> locals_{arena_};
  Vec<Value*> operands_{arena_};
  Loc loc_;  // Of the line being read.
  u32 depth_ = 0;
  bool has_matched_ = false;  // The attribute being read has found its field.
};

}  // namespace

bool read(Module& module, string_view text, Loc start) {
  module.may_be_precise = true;
  return Reader(module, text, start).run() && verify(module, "as written");
}

}  // namespace refract::ir
