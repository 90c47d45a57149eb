#include "frontend/keywords.h"

#include "frontend/spelling_index.h"

namespace refract::frontend {

namespace {

using enum ast::Modifier;
using enum Keyword::When;

constexpr u32 bit(ast::Modifier modifier) { return 1U << static_cast<u32>(modifier); }

constexpr Keyword reserved(string_view spelling, ast::Modifier modifier) {
  return {spelling, TOKEN_MODIFIER, Always, {bit(modifier)}};
}

constexpr Keyword unreserved(string_view spelling, ast::Modifier modifier) {
  return {spelling, TOKEN_MODIFIER, BeforeWord, {bit(modifier)}};
}

constexpr Keyword kKeywords[] = {
    {"break", TOKEN_BREAK},
    {"case", TOKEN_CASE},
    {"cbuffer", TOKEN_CBUFFER},
    {"class", TOKEN_STRUCT},
    {"continue", TOKEN_CONTINUE},
    {"decltype", TOKEN_DECLTYPE, BeforeParenthesis},
    {"__decltype", TOKEN_DECLTYPE},
    {"default", TOKEN_DEFAULT},
    {"discard", TOKEN_DISCARD},
    {"do", TOKEN_DO},
    {"else", TOKEN_ELSE},
    {"enum", TOKEN_ENUM},
    {"false", TOKEN_BOOLEAN},
    {"for", TOKEN_FOR},
    {"if", TOKEN_IF},
    {"interface", TOKEN_STRUCT, BeforeWord},
    {"namespace", TOKEN_NAMESPACE},
    {"operator", TOKEN_OPERATOR},
    {"return", TOKEN_RETURN},
    {"sizeof", TOKEN_SIZEOF},
    {"static_assert", TOKEN_STATIC_ASSERT, BeforeParenthesis},
    {"_Static_assert", TOKEN_STATIC_ASSERT},
    {"static_cast", TOKEN_STATIC_CAST},
    {"struct", TOKEN_STRUCT},
    {"switch", TOKEN_SWITCH},
    {"tbuffer", TOKEN_CBUFFER},
    {"template", TOKEN_TEMPLATE},
    {"this", TOKEN_THIS},
    {"true", TOKEN_BOOLEAN},
    {"typename", TOKEN_TYPENAME},
    {"using", TOKEN_USING},
    {"while", TOKEN_WHILE},

    {"public", TOKEN_ACCESS, InContext},
    {"protected", TOKEN_ACCESS, InContext},
    {"private", TOKEN_ACCESS, InContext},
    {"technique", TOKEN_TECHNIQUE, InContext},
    {"Technique", TOKEN_TECHNIQUE, InContext},
    {"technique10", TOKEN_TECHNIQUE, InContext},
    {"technique11", TOKEN_TECHNIQUE, InContext},
    {"sampler_state", TOKEN_EFFECT_VALUE, InContext},
    {"compile", TOKEN_EFFECT_VALUE, InContext},

    {"inout", TOKEN_MODIFIER, Always, {bit(In) | bit(Out)}},
    reserved("column_major", ColumnMajor),
    reserved("const", Const),
    reserved("extern", Extern),
    reserved("groupshared", GroupShared),
    reserved("in", In),
    reserved("inline", Inline),
    reserved("__inline", Inline),
    reserved("out", Out),
    reserved("row_major", RowMajor),
    reserved("signed", Signed),
    reserved("static", Static),
    reserved("typedef", Typedef),
    reserved("uniform", Uniform),
    reserved("unsigned", Unsigned),
    reserved("volatile", Volatile),
    unreserved("center", Center),
    unreserved("centroid", Centroid),
    unreserved("constexpr", Const),
    unreserved("explicit", Explicit),
    unreserved("export", Export),
    unreserved("globallycoherent", GloballyCoherent),
    unreserved("indices", MeshOutput),
    unreserved("line", Primitive),
    unreserved("lineadj", Primitive),
    unreserved("linear", Linear),
    unreserved("nointerpolation", NoInterpolation),
    unreserved("noperspective", NoPerspective),
    unreserved("payload", MeshOutput),
    unreserved("point", Primitive),
    unreserved("precise", Precise),
    unreserved("primitives", MeshOutput),
    unreserved("reordercoherent", ReorderCoherent),
    unreserved("sample", Sample),
    unreserved("shared", Shared),
    unreserved("snorm", Snorm),
    unreserved("triangle", Primitive),
    unreserved("triangleadj", Primitive),
    unreserved("unorm", Unorm),
    unreserved("vertices", MeshOutput),
};

constexpr SpellingIndex kIndex(kKeywords);

}  // namespace

const Keyword* Keywords::look_up(Name name) {
  u8& row = rows_[name];
  if (row == kUnseen) {
    const Keyword* keyword = kIndex.find(name.text());
    row = keyword ? static_cast<u8>(keyword - kKeywords + 1) : kNone;
  }
  return row == kNone ? nullptr : &kKeywords[row - 1];
}

}  // namespace refract::frontend
