#include "frontend/frontend.h"

#include <boost/test/unit_test.hpp>
#include <cmath>
#include <map>
#include <random>
#include <regex>
#include <string>
#include <vector>

#include "support/json.h"
#include "support/render_diagnostics.h"

namespace refract {
namespace {

using std::string;
using namespace std::string_literals;

/// One compile's front end, over files in memory.
struct Frontend final : FileSystem {
  Arena arena;
  Context context{arena};
  Sources sources{arena};
  Vec<string_view> included{arena};
  std::map<string, string, std::less<>> files;
  FrontendInput input{.path = "main.hlsl", .files = this, .included_files = &included};
  int reads = 0;

  FileContents read(string_view path) override {
    if (path == "locked.h") return {FileContents::Status::Unreadable, "Permission denied"};
    const auto file = files.find(path);
    if (file == files.end()) return {};
    ++reads;
    return {FileContents::Status::Found, file->second};
  }

  const FrontendInput& with(const string& text) {
    input.text = arena.copy(string_view(text));
    return input;
  }

  const ast::Unit* parse(const string& text) { return refract::parse(context, sources, with(text)); }
  string preprocess(const string& text) { return string(refract::preprocess(context, sources, with(text))); }

  /// The preprocessed text on one line.
  string expand(const string& text) {
    const string flat = std::regex_replace(preprocess(text), std::regex(R"((\s|#line.*)+)"), " ");
    return context.diagnostics.has_errors() ? messages() : std::regex_replace(flat, std::regex("^ | $"), "");
  }

  string messages(DiagnosticStyle style = {}) {
    Text out(arena);
    render_diagnostics(out, context.diagnostics, sources, style);
    return string(out.view());
  }

  string codes() const {
    string all;
    for (const Diagnostic* diagnostic : context.diagnostics.all())
      all += (all.empty() ? "" : " ") + string(diagnostic->code);
    return all;
  }
};

string expand(const string& text) { return Frontend().expand(text); }

string codes_of(const string& text) {
  Frontend frontend;
  frontend.parse(text);
  return frontend.codes();
}

string repeat(const string& text, size_t count) {
  string all;
  while (count-- > 0) all += text;
  return all;
}

/// The dump of the last declaration, with parentheses for indentation and no positions.
string tree(const string& text) {
  Frontend frontend;
  const ast::Unit* unit = frontend.parse(text);
  if (!unit) return frontend.messages();
  std::istringstream lines(string(dump_ast(frontend.arena, frontend.sources, {unit->decls.last(1)})));
  string result;
  size_t depth = 0;
  for (string line; std::getline(lines, line);) {
    const size_t level = line.find_first_not_of(' ') / 2;
    if (!result.empty()) result += level > depth ? "(" : repeat(")", depth - level) + ", ";
    result += line.substr(level * 2, line.rfind(" @") - level * 2);
    depth = level;
  }
  return result + repeat(")", depth);
}

/// The tree of a function's statements, with `Name x` as `x`.
string body(const string& statements, const string& declarations = "") {
  const string whole = tree(declarations + " void f() {" + statements + "}");
  const string head = "Function f(result: Type void, Block(";
  if (!whole.starts_with(head)) return whole;
  return std::regex_replace(whole.substr(head.size(), whole.size() - head.size() - 2),
                            std::regex("Name |Integer |Binary "), "");
}

const ast::Expr& initializer(Frontend& frontend, const string& text) {
  const ast::Unit* unit = frontend.parse("static float x = " + text + ";");
  BOOST_REQUIRE_MESSAGE(unit, frontend.messages());
  return *unit->decls[0]->as<ast::VariablesDecl>().declarators[0].initializer;
}

BOOST_AUTO_TEST_SUITE(preprocessor)

BOOST_AUTO_TEST_CASE(rescans_without_recursing) {
  BOOST_TEST(expand("#define A A B\n#define B A\nA") == "A A");
  BOOST_TEST(expand("#define f(a) a*g\n#define g(a) f(a)\nf(2)(9)") == "2*9*g");
  BOOST_TEST(expand("#define ID(a) a\n#define Z Z[0]\nID(ID(Z))") == "Z[0]");
  BOOST_TEST(expand("#define F(a) [a]\n#define G F\nG (1) G + F") == "[1] F + F");
  BOOST_TEST(expand("#define F(a, b) b a\nF((1, 2),\n#if 0\nno\n#endif\n3)") == "3 (1, 2)");
}

BOOST_AUTO_TEST_CASE(pastes_and_stringizes) {
  const string macros =
      "#define CAT(a, b) a##b\n#define XCAT(a, b) CAT(a, b)\n#define S(a) #a\n#define N 3\n";
  BOOST_TEST(expand(macros + "CAT(t, N) XCAT(t, N) CAT(, x) CAT(x, ) CAT(,) CAT(+, =) CAT(1., 5f)") ==
             "tN t3 x x += 1.5f");
  BOOST_TEST(expand(macros + R"(S( a  +"b\n" N ) S())") == R"("a +\"b\\n\" N" "")");
  BOOST_TEST(expand("#define T(a, b, c) a##b##c\nT(x,,z) T(,,) T(p q, r, s t)") == "xz p qrs t");
}

BOOST_AUTO_TEST_CASE(takes_variable_arguments) {
  BOOST_TEST(expand("#define F(a, ...) g(a __VA_OPT__(,) __VA_ARGS__)\n#define E\nF(1) F(1, E) F(1, 2, 3)") ==
             "g(1) g(1) g(1 , 2, 3)");
  BOOST_TEST(expand("#define F(a, ...) g(a, ##__VA_ARGS__)\nF(1) F(1, 2)") == "g(1) g(1,2)");
  BOOST_TEST(expand("#define F(rest...) #rest x##__VA_OPT__(y)\nF(1, 2) F()") == R"("1, 2" xy "" x)");
}

BOOST_AUTO_TEST_CASE(evaluates_conditions) {
  for (const string truth :
       {"1 + 2 * 3 == 7", "-1 < 0", "-1 > 0u", "-7 / 2 == -3 && -7 % 2 == -1", "-8 >> 1 == -4", "1 || 1 / 0",
        "0 ? 1 / 0 : 2", "(1 ? 0 : 1 ? 5 : 6) == 0", "!UNKNOWN", "true", "'a' == 97", "010 == 0x8",
        "~0 == -1", "defined X && !defined(Y)", "HAS_X", "(-9223372036854775807 - 1) / -1 != 0",
        "!__has_include(\"no.h\")"}) {
    const string defines = "#define X\n#define HAS_X defined(X)\n";
    BOOST_TEST(expand(defines + "#if " + truth + "\nyes\n#endif\n#if !(" + truth + ")\nno\n#endif") == "yes",
               truth);
  }
}

BOOST_AUTO_TEST_CASE(skips_anything_in_a_false_branch) {
  BOOST_TEST(expand("#if 0\ndon't \"/*\"\n#bad\n#if 1/0\n#else\n#endif\n/*\n#endif\n*/ x \\\n#endif\n#elif "
                    "1\na\n#elif 1/0\n#else\nb\n#endif") == "a");
}

BOOST_AUTO_TEST_CASE(reads_files_as_people_have_them) {
  BOOST_TEST(expand("\xef\xbb\xbf#define A 1 \\\r\n + 2\r\n// caf\xe9\r\nA /* \x93 */ b") == "1 + 2 b");
  BOOST_TEST(expand("#def\\\nine LO\\\nNG 1\\\n2\nLONG +\\\n= // comment \\\nstill comment") == "12 +=");
  BOOST_TEST(expand("#define A 1\rA\r__LINE__") == "1 3");
  BOOST_TEST(codes_of("\xff\xfei\0n\0t\0"s) == "unsupported-encoding");
  BOOST_TEST(codes_of("i\0n\0t\0"s) == "unsupported-encoding");
}

BOOST_AUTO_TEST_CASE(predefines_macros) {
  Frontend frontend;
  const string_view defines[] = {"A", "B=", "C(x)=x+1", "D=1\n#error injected"};
  frontend.input.defines = defines;
  frontend.input.profile = "cs_6_2";
  frontend.input.language = {.version = HlslVersion::V2018, .has_16bit_types = true};
  BOOST_TEST(
      frontend.expand("A [B] C(2) D __SHADER_TARGET_STAGE __SHADER_STAGE_COMPUTE __SHADER_TARGET_MINOR "
                      "__HLSL_VERSION __HLSL_ENABLE_16_BIT __COUNTER__ __COUNTER__") ==
      "1 [] 2+1 1 5 5 2 2018 1 0 1");
  BOOST_TEST(expand("#line 40 \"a\\b.h\"\n\n__LINE__ __FILE__\n#line 7\n__LINE__ __FILE__") ==
             R"(41 "a\\b.h" 7 "a\\b.h")");
}

BOOST_AUTO_TEST_CASE(saves_and_restores_macros) {
  BOOST_TEST(
      expand("#define A 1\n_Pragma(\"push_macro(\\\"A\\\")\")\n#undef A\nA\n#pragma pop_macro(\"A\")\nA") ==
      R"(#pragma push_macro("A") A #pragma pop_macro("A") 1)");
}

BOOST_AUTO_TEST_CASE(writes_text_that_reads_back) {
  BOOST_TEST(Frontend().preprocess(
                 "#define N -1\n#define E\n  x = -N;\n\n+E+\n#pragma pack_matrix(row_major)\n#line 90\ny") ==
             "#line 3 \"main.hlsl\"\n  x = - -1;\n\n+ +\n#pragma pack_matrix(row_major)\n#line 90 "
             "\"main.hlsl\"\ny\n");
}

BOOST_AUTO_TEST_CASE(searches_for_includes_in_order) {
  Frontend frontend;
  frontend.files = {{"a/first.h", "#include \"next.h\"\n#include <next.h>\n#include \"top.h\""},
                    {"a/next.h", "beside"},
                    {"lib/next.h", "library"},
                    {"top.h", "outer"},
                    {"lib/top.h", "hidden"}};
  const string_view directories[] = {"lib"};
  frontend.input.include_directories = directories;
  BOOST_TEST(
      frontend.expand("#define NAME \"a\\first.h\"\n#if __has_include(<top.h>)\n#include NAME\n#endif") ==
      "beside library outer");
  const std::vector<string> expected = {"a/first.h", "a/next.h", "lib/next.h", "top.h"};
  BOOST_TEST(std::vector<string>(frontend.included.begin(), frontend.included.end()) == expected);
}

BOOST_AUTO_TEST_CASE(skips_a_file_only_if_it_is_wholly_guarded) {
  Frontend frontend;
  frontend.files = {{"g.h", "// note\n#if !defined(G)\n#define G\ng\n#endif\n"},
                    {"after.h", "#ifndef A\n#define A\n#endif\nafter"},
                    {"before.h", "before\n#ifndef B\n#define B\n#endif"},
                    {"else.h", "#ifndef E\n#define E\n#else\nelse\n#endif"}};
  const string all = "#include \"g.h\"\n#include \"after.h\"\n#include \"before.h\"\n#include \"else.h\"\n";
  BOOST_TEST(frontend.expand(all + all + "#undef G\n#include \"./g.h\"") ==
             "g after before after before else g");
  BOOST_TEST(frontend.reads == 4);
  BOOST_TEST(codes_of("#include \"locked.h\"") == "include-unreadable");
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE(parser)

BOOST_AUTO_TEST_CASE(reads_literals) {
  BOOST_TEST(body("0x1Fu; 017; 5ULL; 0b101; 'a'; 0xe+1;") == "0x1fu, 0xf, 5ull, 0x5, 97, +(0xe, 1)");
  BOOST_TEST(body("1.5f; .25h; 2.L; 1e3; 0x1.8p1; 1.#INF; 1e999;") ==
             "Float 1.5f, Float 0.25h, Float 2l, Float 1000, Float 3, Float inf, Float inf");
  BOOST_TEST(body("1.xx; 2.5.rr; 3.f.x; 4..x;") ==
             "Member xx(1), Member rr(Float 2.5), Member x(Float 3f), Member x(Float 4)");
  BOOST_TEST(body(R"("a\x41" "\101\n";)") == R"(String "aAA\n")");
}

BOOST_AUTO_TEST_CASE(rounds_floats_once) {
  std::mt19937_64 random(1);
  Frontend frontend;
  for (int i = 0; i < 500; ++i) {
    const string text = std::to_string(random() % 1000) + "." + std::to_string(random() >> random() % 64) +
                        "e-" + std::to_string(random() % 30);
    BOOST_TEST(initializer(frontend, text).as<ast::FloatExpr>().value == std::stod(text), text);
  }
  // Just above the midpoint of two floats, though the nearest double is the midpoint itself.
  const double value = initializer(frontend, "1.00000005960464477539063f").as<ast::FloatExpr>().value;
  BOOST_TEST(static_cast<float>(value) == std::nextafter(1.0F, 2.0F));
}

BOOST_AUTO_TEST_CASE(binds_operators_as_c_does) {
  BOOST_TEST(body("a || b && c | d ^ e & f == g < h << i + j * k;") ==
             "||(a, &&(b, |(c, ^(d, &(e, ==(f, <(g, <<(h, +(i, *(j, k))))))))))");
  BOOST_TEST(body("a - b - c; a = b >>= c, d;") == "-(-(a, b), c), ,(Assign =(a, Assign >>=(b, c)), d)");
  BOOST_TEST(body("a ? b : c ? d : e = g;") == "Conditional(a, b, Conditional(c, d, Assign =(e, g)))");
  BOOST_TEST(body("-a.x++ * (int)b[0];") ==
             "*(Prefix -(Postfix ++(Member x(a))), Cast(Type int, Index(b, 0)))");
  BOOST_TEST(body("sizeof(int) - sizeof a;") == "-(Sizeof(Type int), Sizeof(a))");
}

BOOST_AUTO_TEST_CASE(tells_types_from_values_by_scope) {
  const string cast = "Cast(Type T, Prefix -(x))";
  BOOST_TEST(body("(T)-x;", "struct T {};") == cast);
  BOOST_TEST(body("int T = (T)-x;", "struct T {};").ends_with("value: -(T, x)))"));
  BOOST_TEST(body("{ int T; } (T)-x;", "struct T {};").ends_with(cast));
  BOOST_TEST(body("for (int T;;) if (x) ; T(x);", "typedef int T;").ends_with("Construct(Type T, x)"));
  BOOST_TEST(body("(T)-x;", "namespace a { struct T {}; } using namespace a;") == cast);
  BOOST_TEST(body("(T)-x;", "namespace a { struct T {}; } static int T;") == "-(T, x)");
  BOOST_TEST(body("(b::T)-x;", "namespace a {} namespace a { typedef int T; } namespace b = a;")
                 .starts_with("Cast"));
  BOOST_TEST(body("(A::T)-x;", "struct B { enum T {}; }; struct D : B {}; typedef D A;").starts_with("Cast"));
  BOOST_TEST(tree("struct S { typedef int T; int g(); }; int S::g() { (T)-1; }").find("Cast") !=
             string::npos);
  BOOST_TEST(body("float matrix; (matrix)-x;").ends_with("-(matrix, x)"));
  BOOST_TEST(body("Missing m = (Unknown)0;") ==
             "Declaration(Type Missing, Declarator m(value: Cast(Type Unknown, 0)))");
}

BOOST_AUTO_TEST_CASE(tells_templates_from_comparisons) {
  const string declarations =
      "template <int N> int g(int); template <class T> struct S { typedef T U; }; int a, b, c;";
  BOOST_TEST(body("g<1>(a); a < b > (c);", declarations) == "Call(g<>(argument: 1), a), >(<(a, b), c)");
  BOOST_TEST(body("g<(a > b)>(c);", declarations) == "Call(g<>(argument: >(a, b)), c)");
  BOOST_TEST(body("S<S<int>>::U u;", declarations) ==
             "Declaration(Type S<>::U(argument: Type S<>(argument: Type int)), Declarator u)");
  BOOST_TEST(body("x.Load<uint2>(0);") == "Call(Member Load<>(x, argument: Type uint2), 0)");
  BOOST_TEST(body("x.template get<1 + 1>();") == "Call(Member get<>(x, argument: +(1, 1)))");
  BOOST_TEST(body("h(x.y < float(1), x.z > (2));") ==
             "Call(h, <(Member y(x), Construct(Type float, 1)), >(Member z(x), 2))");
  BOOST_TEST(body("h(a < E::A, b > c);", declarations + "enum E {A};") == "Call(h, <(a, E::A), >(b, c))");
  BOOST_TEST(body("vk::BufferPointer<int> p;") ==
             "Declaration(Type vk::BufferPointer<>(argument: Type int), Declarator p)");
  BOOST_TEST(tree("template <class T> void g() { (typename T::U)-1; (T::V)-1; }")
                 .ends_with("Cast(Type T::U, Prefix -(Integer 1)), Binary -(Name T::V, Integer 1))))"));
  BOOST_TEST(codes_of("template <class T = vector<int, 2>> void g(vector<T, 2>= 0);").empty());
}

BOOST_AUTO_TEST_CASE(frees_contextual_keywords_for_names) {
  BOOST_TEST(body("precise float sample = line.point;") ==
             "Declaration(Type precise float, Declarator sample(value: Member point(line)))");
  BOOST_TEST(body("unsigned u; unsigned int2 v;") ==
             "Declaration(Type unsigned int, Declarator u), Declaration(Type unsigned int2, Declarator v)");
}

BOOST_AUTO_TEST_CASE(keeps_else_if_chains_flat) {
  BOOST_TEST(body("if (a) if (b) ; else if (c) ; else x;") ==
             "If(Arm(condition: a, If(Arm(condition: b, Empty), Arm(condition: c, Empty), else: x)))");
  BOOST_TEST(codes_of("void f() { if (a) {}" + repeat(" else if (a) {}", 5000) + "}").empty());
}

BOOST_AUTO_TEST_CASE(reads_annotations) {
  BOOST_TEST(tree("[[vk::binding(1)]] Texture2D t[] : register(ps, t) : register(T3[1 + 1], space4);") ==
             "Declaration(Attribute vk::binding(Integer 1), Type Texture2D, Declarator t(Array, Register t5 "
             "space4))");
  BOOST_TEST(tree("cbuffer B { float x : packoffset(c2.z); }") ==
             "ConstantBuffer B(Declaration(Type float, Declarator x(Offset 40)))");
  BOOST_TEST(tree("static const int N = 2; struct S { uint a : N, : 3, b : B; float c : N; };") ==
             "Declaration(Type(Struct S(Declaration(Type uint, Declarator a(width: Name N), "
             "Declarator(width: Integer 3), "
             "Declarator b(Semantic B)), Declaration(Type float, Declarator c(Semantic N)))))");
  BOOST_TEST(tree("#pragma pack_matrix(row_major)\nfloat2x2 m;\n#pragma pack_matrix(column_major)") ==
             "Declaration(Type float2x2 (rows by pragma), Declarator m)");
}

BOOST_AUTO_TEST_CASE(recovers_from_any_damage) {
  const std::vector<string> words = {
      "struct", "S",        "{",        "}",        "(",     ")",          "[",         "]",         "<",
      ">",      ">>",       ";",        ",",        ":",     "::",         "=",         "1",         "x",
      "float",  "vector",   "template", "typename", "if",    "else",       "for",       "namespace", "enum",
      "const",  "operator", ".",        "cbuffer",  "using", "void f() {", "\n#if 1\n", "M(",        "\"s\""};
  std::mt19937 random(1);
  for (int i = 0; i < 2000; ++i) {
    string text = "#define M(a) a a\n";
    for (size_t length = random() % 30; length > 0; --length) text += words[random() % words.size()] + " ";
    Frontend frontend;
    const bool has_tree = frontend.parse(text) != nullptr;
    BOOST_TEST(has_tree != frontend.context.diagnostics.has_errors(), text);
  }
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE(frontend_limits)

void check_limit(const string& code, size_t most, Callback<string(size_t)> source) {
  BOOST_TEST(codes_of(source(most)) == "", code << " at " << most);
  BOOST_TEST(codes_of(source(most + 1)) == code, code << " at " << most + 1);
}

BOOST_AUTO_TEST_CASE(bounds_the_tree) {
  check_limit("expression-too-deep", ast::kMaxExprHeight,
              [](size_t n) { return "int x = " + repeat("~", n - 1) + "1;"; });
  check_limit("nesting-too-deep", ast::kMaxNesting,
              [](size_t n) { return "void f() {" + repeat("if (x) {", n - 1) + repeat("}", n); });
  check_limit("nesting-too-deep", ast::kMaxNesting,
              [](size_t n) { return repeat("namespace a {", n) + repeat("}", n); });
  check_limit("template-arguments-too-deep", ast::kMaxNesting,
              [](size_t n) { return repeat("Buffer<", n) + "int" + repeat(">", n) + "b;"; });
  check_limit("brackets-too-deep", 1024,
              [](size_t n) { return "int x = " + repeat("(", n) + "1" + repeat(")", n) + ";"; });
  check_limit("too-many-dimensions", 32, [](size_t n) { return "int x" + repeat("[1]", n) + ";"; });
  BOOST_TEST(codes_of("int x = " + repeat("!", 5000) + "1;") == "too-complex");
}

BOOST_AUTO_TEST_CASE(bounds_the_preprocessor) {
  check_limit("token-too-long", 65535, [](size_t n) { return "int " + repeat("x", n) + ";"; });
  check_limit("macro-too-deep", 128,
              [](size_t n) { return "#define F(a) a\n" + repeat("F(", n) + repeat(")", n); });
  check_limit("invalid-condition", 255, [](size_t n) { return "#if " + repeat("!", n) + "1\n#endif"; });
  check_limit("macro-too-large", 15, [](size_t n) {
    return "#define DROP(a)\n#define A DROP(" + repeat("x ", 499'000) + ")\n" + repeat("A ", n + 1);
  });

  for (const size_t inclusions : {63, 64}) {
    Frontend frontend;
    frontend.files = {{"big.h", "/*" + string((1 << 20) - 4, ' ') + "*/"}};
    frontend.parse(repeat("#include \"big.h\"\n", inclusions));
    BOOST_TEST(frontend.codes() == (inclusions == 63 ? "" : "source-too-large"));
  }
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE(rendering)

BOOST_AUTO_TEST_CASE(renders_each_format) {
  Frontend frontend;
  frontend.files = {{"a.h", "#define BAD for\n\tint BAD; // \x1b\xe9\n"}};
  frontend.parse("\n#include \"a.h\"");
  BOOST_TEST(frontend.messages() ==
             "In file included from main.hlsl:2:\n"
             "a.h:2:6: error: expected a name before 'for' [syntax]\n\tint BAD; // ??\n\t    ^~~\n"
             "a.h:1:13: note: expanded from macro 'BAD'\n#define BAD for\n            ^~~\n");
  BOOST_TEST(
      frontend.messages({DiagnosticFormat::Msvc}) ==
      "a.h(2,6): error syntax: expected a name before 'for'\na.h(1,13): note: expanded from macro 'BAD'\n");
  BOOST_TEST(frontend.messages({.has_color = true}).find("\x1b[1;31merror: ") != string::npos);
  BOOST_TEST(
      std::regex_replace(frontend.messages({DiagnosticFormat::Json}), std::regex("\n *"), "") ==
      R"([{"severity": "error","code": "syntax","message": "expected a name before 'for'","file": "a.h","line": 2,"column": 6,)"
      R"("notes": [{"message": "expanded from macro 'BAD'", "file": "a.h", "line": 1, "column": 13}]}])");
}

BOOST_AUTO_TEST_CASE(shows_a_window_of_a_long_line) {
  Frontend frontend;
  frontend.parse(repeat(";", 5000) + "@" + repeat(";", 5000));
  BOOST_TEST(frontend.messages().ends_with("\n..." + repeat(";", 80) + "@" + repeat(";", 79) + "...\n" +
                                           repeat(" ", 83) + "^\n"));
}

BOOST_AUTO_TEST_CASE(writes_json) {
  Arena arena;
  Text out(arena);
  Json json(out);
  json.begin_object().field("text", "\"\\\n\x01 é \xff\xed\xa0\x80").key("list").begin_array(Json::kOneLine);
  json.value(-1)
      .value(0.5)
      .value(true)
      .value(NAN)
      .begin_object()
      .end()
      .end()
      .key("empty")
      .begin_array()
      .end()
      .end();
  BOOST_TEST(out.view() == R"({
  "text": "\"\\\n\u0001 é \ufffd\ufffd\ufffd\ufffd",
  "list": [-1, 0.5, true, null, {}],
  "empty": []
}
)");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace refract
