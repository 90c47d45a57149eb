#include "frontend/frontend.h"
#include "frontend/literals.h"

namespace refract {

namespace {

using namespace ast;

/// Each `node` call writes one line; the children that it is given are indented below it.
class Dumper {
 public:
  Dumper(Arena& arena, const Sources& sources) : arena_(arena), sources_(sources), out_(arena) {}

  string_view run(const Unit& unit) {
    dump(unit.decls);
    return out_.view();
  }

 private:
  /// A child with a label, left out if it is absent.
  template <typename T>
  struct Role {
    string_view label;
    const T& child;
  };

  template <typename T>
  static Role<T> role(string_view label, const T& child) {
    return {label, child};
  }

  template <typename... Children>
  void node(Loc loc, string_view kind, string_view detail, const Children&... children) {
    start_line(loc, kind, detail);
    ++depth_;
    (dump(children), ...);
    --depth_;
  }

  void start_line(Loc loc, string_view kind, string_view detail) {
    for (u32 i = 0; i < depth_; ++i) out_ << "  ";
    if (!label_.empty()) out_ << label_ << ": ";
    label_ = {};
    out_ << kind << (detail.empty() ? "" : " ") << detail;
    const Position position = sources_.position(loc);
    if (loc) out_ << " @" << position.line << ':' << position.column;
    out_ << '\n';
  }

  template <typename T>
  void dump(const Role<T>& labelled) {
    label_ = labelled.label;
    dump(labelled.child);
    label_ = {};
  }

  template <typename T>
  void dump(const T* optional) {
    if (optional) dump(*optional);
  }

  template <typename T>
  void dump(List<T> items) {
    const string_view label = label_;
    for (const T& item : items) dump(role(label, item));
  }

  // Names and types

  string_view text_of(const Path& path) {
    Text text(arena_);
    for (const PathPart& part : path.parts) {
      text << (path.is_global || !text.empty() ? "::" : "") << part.name << (part.has_args ? "<>" : "");
    }
    return text.view();
  }

  void dump(const Path& path) { dump(path.parts); }
  void dump(const PathPart& part) { dump(role("argument", part.args)); }

  void dump(const TemplateArg& argument) {
    dump(argument.type);
    dump(argument.value);
  }

  struct Dimensions {
    List<const Expr*> sizes;
  };

  void dump(Dimensions dimensions) {
    for (const Expr* size : dimensions.sizes) node({}, "Array", {}, size);
  }

  void dump(const TypeSpec& type) {
    Text text(arena_);
    for (u32 i = 0; i <= static_cast<u32>(Modifier::MeshOutput); ++i) {
      if (const auto modifier = static_cast<Modifier>(i); type.modifiers.has(modifier))
        text << spelling(modifier) << ' ';
    }
    text << text_of(type.path);
    if (text.view().ends_with(' ')) text.truncate(text.size() - 1);
    if (type.pragma_order != MatrixOrder::Unspecified) {
      text << (type.pragma_order == MatrixOrder::RowMajor ? " (rows by pragma)" : " (columns by pragma)");
    }
    node(type.loc, "Type", text.view(), type.path, type.definition, Dimensions{type.dimensions});
  }

  void dump(const Attribute& attribute) {
    const string_view name =
        format(arena_, "{}{}{}", attribute.scope, attribute.scope ? "::" : "", attribute.name);
    node(attribute.loc, "Attribute", name, attribute.args);
  }

  // Expressions

  void dump(const Expr& expr) {
    switch (expr.kind) {
      case ExprKind::Integer: return dump_node(expr.as<IntegerExpr>());
      case ExprKind::Float: return dump_node(expr.as<FloatExpr>());
      case ExprKind::Bool: return node(expr.loc, "Bool", expr.as<BoolExpr>().value ? "true" : "false");
      case ExprKind::String: return node(expr.loc, "String", quoted(expr.as<StringExpr>().value));
      case ExprKind::Path:
        return node(expr.loc, "Name", text_of(expr.as<PathExpr>().path), expr.as<PathExpr>().path);
      case ExprKind::This: return node(expr.loc, "This", {});
      case ExprKind::Member: return dump_node(expr.as<MemberExpr>());
      case ExprKind::Index:
        return node(expr.loc, "Index", {}, expr.as<IndexExpr>().base, expr.as<IndexExpr>().index);
      case ExprKind::Call:
        return node(expr.loc, "Call", {}, expr.as<CallExpr>().callee, expr.as<CallExpr>().args);
      case ExprKind::Construct:
        return node(expr.loc, "Construct", {}, expr.as<ConstructExpr>().type, expr.as<ConstructExpr>().args);
      case ExprKind::Cast:
        return node(expr.loc, "Cast", {}, expr.as<CastExpr>().type, expr.as<CastExpr>().operand);
      case ExprKind::Unary: return dump_node(expr.as<UnaryExpr>());
      case ExprKind::Binary: return dump_node(expr.as<BinaryExpr>());
      case ExprKind::Assign: return dump_node(expr.as<AssignExpr>());
      case ExprKind::Conditional: return dump_node(expr.as<ConditionalExpr>());
      case ExprKind::InitList: return node(expr.loc, "List", {}, expr.as<InitListExpr>().items);
      case ExprKind::Sizeof: return node(expr.loc, "Sizeof", {}, expr.as<SizeofExpr>().operand);
    }
  }

  string_view quoted(string_view text) {
    Text result(arena_);
    frontend::append_escaped(result << '"', text);
    return (result << '"').view();
  }

  void dump_node(const IntegerExpr& e) {
    const string_view longs = string_view("ll").substr(0, e.long_suffixes);
    node(e.loc, "Integer",
         format(arena_, e.is_decimal ? "{}{}{}" : "{:#x}{}{}", e.value, e.has_unsigned_suffix ? "u" : "",
                longs));
  }

  void dump_node(const FloatExpr& e) {
    static constexpr string_view kSuffixes[] = {"", "h", "f", "l"};
    node(e.loc, "Float", format(arena_, "{}{}", e.value, kSuffixes[static_cast<size_t>(e.suffix)]));
  }

  void dump_node(const MemberExpr& e) { node(e.loc, "Member", text_of(e.member), e.base, e.member); }
  void dump_node(const UnaryExpr& e) {
    node(e.loc, e.op >= UnaryOp::PostIncrement ? "Postfix" : "Prefix", spelling(e.op), e.operand);
  }
  void dump_node(const BinaryExpr& e) {
    if (e.run < kMaxRun) return node(e.loc, "Binary", spelling(e.op), e.left, e.right);
    Vec<const BinaryExpr*> links(arena_);
    const Expr* first = &e;
    for (; first->kind == ExprKind::Binary; first = links.back()->left) links.push(&first->as<BinaryExpr>());
    node(e.loc, "Chain", {}, first);
    ++depth_;
    for (u32 i = links.size(); i-- > 0;) node(links[i]->loc, "Then", spelling(links[i]->op), links[i]->right);
    --depth_;
  }
  void dump_node(const AssignExpr& e) {
    node(e.loc, "Assign", format(arena_, "{}=", e.is_compound ? spelling(e.op) : ""), e.target, e.value);
  }
  void dump_node(const ConditionalExpr& e) {
    node(e.loc, "Conditional", {}, e.condition, e.if_true, e.if_false);
  }

  // Statements

  void dump(const Condition& condition) {
    dump(condition.expr);
    dump(condition.variable);
  }

  void dump(const IfArm& arm) { node(arm.loc, "Arm", {}, role("condition", arm.condition), arm.body); }

  void dump(const Stmt& stmt) {
    const auto statement = [&](string_view kind, const auto&... children) {
      node(stmt.loc, kind, {}, stmt.attributes, children...);
    };
    switch (stmt.kind) {
      case StmtKind::Empty: return statement("Empty");
      case StmtKind::Block: return statement("Block", stmt.as<BlockStmt>().body);
      case StmtKind::Expr: return dump(stmt.as<ExprStmt>().expr);
      case StmtKind::Decl: return dump(stmt.as<DeclStmt>().decl);
      case StmtKind::If:
        return statement("If", stmt.as<IfStmt>().arms, role("else", stmt.as<IfStmt>().otherwise));
      case StmtKind::Loop: {
        const auto& loop = stmt.as<LoopStmt>();
        return statement(loop.tests_last ? "DoLoop" : "Loop", role("init", loop.init),
                         role("condition", loop.condition), role("step", loop.step), loop.body);
      }
      case StmtKind::Switch:
        return statement("Switch", stmt.as<SwitchStmt>().selector, stmt.as<SwitchStmt>().body);
      case StmtKind::Case:
        return statement(stmt.as<CaseStmt>().value ? "Case" : "Default", stmt.as<CaseStmt>().value);
      case StmtKind::Return: return statement("Return", stmt.as<ReturnStmt>().value);
      case StmtKind::Break: return statement("Break");
      case StmtKind::Continue: return statement("Continue");
      case StmtKind::Discard: return statement("Discard");
    }
  }

  // Declarations

  void dump(const Annotations& annotations) {
    if (annotations.semantic) node(annotations.semantic_loc, "Semantic", annotations.semantic.text());
    if (const Register& binding = annotations.binding; binding.loc) {
      const string_view slot = binding.letter ? format(arena_, "{}{} ", binding.letter, binding.index) : "";
      node(binding.loc, "Register", format(arena_, "{}space{}", slot, binding.space));
    }
    if (annotations.packoffset_loc)
      node(annotations.packoffset_loc, "Offset", format(arena_, "{}", annotations.packoffset_bytes));
  }

  template <typename... Leading>
  void dump_declarator(string_view kind, const Declarator& d, const Leading&... leading) {
    const string_view name =
        format(arena_, "{}{}{}", text_of(d.qualifier), d.qualifier.parts.empty() ? "" : "::", d.name);
    node(d.loc, kind, name, leading..., role("argument", d.specialization), Dimensions{d.dimensions},
         d.annotations, role("width", d.bit_width), role("value", d.initializer));
  }

  void dump(const Declarator& declarator) { dump_declarator("Declarator", declarator); }
  void dump(const Parameter& p) { dump_declarator("Parameter", p.declarator, p.attributes, p.type); }
  void dump(const Enumerator& e) { node(e.loc, "Enumerator", e.name.text(), e.value); }
  void dump(const TemplateParameter& p) {
    node(p.loc, "TemplateParameter", p.name.text(), p.value_type, role("default", p.default_arg));
  }

  void dump(const Decl& decl) {
    const auto declaration = [&](string_view kind, string_view name, const auto&... children) {
      node(decl.loc, kind, name, decl.attributes, children...);
    };
    switch (decl.kind) {
      case DeclKind::Variables:
        return declaration("Declaration", {}, decl.as<VariablesDecl>().type,
                           decl.as<VariablesDecl>().declarators);
      case DeclKind::Function: {
        const auto& f = decl.as<FunctionDecl>();
        return declaration(f.is_const ? "ConstFunction" : "Function", text_of(f.name), f.name,
                           role("result", f.result), Dimensions{f.result_dimensions}, f.parameters,
                           f.annotations, static_cast<const Stmt*>(f.body));
      }
      case DeclKind::Struct: {
        const auto& s = decl.as<StructDecl>();
        return declaration(s.has_body ? "Struct" : "ForwardStruct", s.name.name.text(), s.name,
                           role("base", s.bases), s.members);
      }
      case DeclKind::Enum: {
        const auto& e = decl.as<EnumDecl>();
        return declaration(e.is_scoped ? "ScopedEnum" : "Enum", e.name.text(), e.underlying, e.enumerators);
      }
      case DeclKind::Buffer: {
        const auto& b = decl.as<BufferDecl>();
        return declaration(b.is_texture_buffer ? "TextureBuffer" : "ConstantBuffer", b.name.text(),
                           b.annotations, b.members);
      }
      case DeclKind::Namespace:
        return declaration("Namespace", decl.as<NamespaceDecl>().name.text(),
                           decl.as<NamespaceDecl>().members);
      case DeclKind::Using: {
        const auto& u = decl.as<UsingDecl>();
        if (u.alias) return declaration("Alias", u.alias.text(), u.type);
        return declaration(u.is_namespace ? "UsingNamespace" : "Using", text_of(u.path), u.path);
      }
      case DeclKind::Template:
        return declaration("Template", {}, decl.as<TemplateDecl>().parameters, decl.as<TemplateDecl>().inner);
      case DeclKind::StaticAssert:
        return declaration("StaticAssert", quoted(decl.as<StaticAssertDecl>().message),
                           decl.as<StaticAssertDecl>().condition);
    }
  }

  Arena& arena_;
  const Sources& sources_;
  Text out_;
  string_view label_;  // For the next line.
  u32 depth_ = 0;
};

}  // namespace

string_view dump_ast(Arena& arena, const Sources& sources, const ast::Unit& unit) {
  return Dumper(arena, sources).run(unit);
}

}  // namespace refract
