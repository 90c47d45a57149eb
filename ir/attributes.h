#pragma once

#include "ir/stage.h"

/// The `!name=value` attributes of the text form. Each record is described once, for both the
/// printer and the reader.
namespace refract::ir {

/// Is shown each field of a record, and may change it. One that has its usual value is not written.
class Attributes {
 public:
  explicit Attributes(Module& module) : module_(module) {}

  void describe(Member& member);
  void describe(Global& global);
  void describe(Parameter& parameter);
  void describe(Function& function);
  void describe(Inst& inst);
  void describe(EntryPoint& entry);

 protected:
  ~Attributes() = default;

  virtual void flag(string_view key, bool& value) = 0;
  /// Each of `words` stands for its position in that list.
  virtual void number(string_view key, u32& value, u32 usual, List<string_view> words) = 0;
  virtual void text(string_view key, string_view& value, string_view usual) = 0;
  virtual void type(string_view key, const Type*& value, const Type* usual) = 0;

  Module& module_;

 private:
  void describe(Resource& resource, const Global& global);
  void describe(StageVariable& variable);

  void number(string_view key, u32& value, u32 usual = 0) { number(key, value, usual, {}); }
  void name(string_view key, Name& value, Name usual = {});
  template <typename Enum>
  void choice(string_view key, Enum& value, List<string_view> words);
  template <typename Integer>
  void bit(string_view key, Integer& flags, u32 mask);
};

}  // namespace refract::ir
