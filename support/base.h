#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>

namespace refract {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using i32 = std::int32_t;
using i64 = std::int64_t;
using std::size_t;
using std::string_view;

/// A read-only view of elements that someone else owns. Unlike `std::span`, it
/// accepts a braced list, which then lives until the end of the call.
template <typename T>
class List : public std::span<const T> {
 public:
  using std::span<const T>::span;
  constexpr List() = default;
  constexpr List(std::span<const T> items) : std::span<const T>(items) {}
  constexpr List(std::initializer_list<T> items) : std::span<const T>(items.begin(), items.size()) {}

  constexpr u32 count() const { return static_cast<u32>(this->size()); }
};

template <typename T>
constexpr T min(T a, T b) {
  return b < a ? b : a;
}

template <typename T>
constexpr T max(T a, T b) {
  return a < b ? b : a;
}

template <typename T>
constexpr T round_up(T value, T multiple) {
  return (value + multiple - 1) / multiple * multiple;
}

template <typename Range, typename T>
constexpr bool contains(const Range& range, const T& wanted) {
  for (const auto& item : range) {
    if (item == wanted) return true;
  }
  return false;
}

/// A non-owning reference to a callable, for passing a lambda out of a header.
template <typename Signature>
class Callback;

template <typename Result, typename... Args>
class Callback<Result(Args...)> {
 public:
  template <typename Callable>
  Callback(const Callable& callable)
      : callable_(&callable), invoke_([](const void* target, Args... args) -> Result {
          return (*static_cast<const Callable*>(target))(static_cast<Args&&>(args)...);
        }) {}

  Result operator()(Args... args) const { return invoke_(callable_, static_cast<Args&&>(args)...); }

 private:
  const void* callable_;
  Result (*invoke_)(const void*, Args...);
};

}  // namespace refract
