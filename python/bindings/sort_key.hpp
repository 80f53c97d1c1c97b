#pragma once

// How the sorted containers order Python objects, and how they mostly do so without reading them.

#include <nanobind/nanobind.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

namespace quintet::python {

namespace nb = nanobind;

/// Keys of one family can be ordered by their heads. A tuple's family is that of its first item
/// plus `kInTuple`, so a tuple's head is never compared with a plain number's.
enum Family : unsigned { kNoFamily = 0, kNumbers = 1, kTexts = 2, kInTuple = 2 };

/// A key abbreviated to 64 bits. Within a family, a smaller head means a smaller key.
struct Head {
  std::uint64_t bits = 0;
  unsigned family = kNoFamily;
  bool is_whole = false;  ///< Whether every key with this head is equal to this one.
};

/// The double's bits, changed so that they sort as unsigned integers. Integers and floats share a
/// family, because rounding to a double keeps their order.
inline Head head_of_number(double number) {
  if (std::isnan(number)) return {UINT64_MAX, kNumbers, false};
  constexpr std::uint64_t kSign = std::uint64_t{1} << 63;
  const auto bits = std::bit_cast<std::uint64_t>(number + 0.0);  // The sum turns -0.0 into 0.0.
  const auto flipped = static_cast<std::uint64_t>(static_cast<std::int64_t>(bits) >> 63) | kSign;
  return {bits ^ flipped, kNumbers, std::abs(number) < 0x1p53};
}

inline Head head_of_integer(PyObject* integer) {
  int overflow = 0;
  const long long small = PyLong_AsLongLongAndOverflow(integer, &overflow);
  if (overflow == 0) return head_of_number(static_cast<double>(small));
  const double large = PyLong_AsDouble(integer);
  if (large != -1) return head_of_number(large);
  PyErr_Clear();
  return head_of_number(overflow * HUGE_VAL);
}

/// The text's first seven bytes and then its length in bytes, up to 8. A character past ASCII takes
/// three bytes with the top bit set, which keeps the order of code points.
inline Head head_of_text(PyObject* text) {
  const Py_ssize_t length = PyUnicode_GetLength(text);
  std::uint64_t bits = 0;
  unsigned bytes = 0;
  for (Py_ssize_t i = 0; i < length && bytes < 8; ++i) {
    const std::uint64_t code = PyUnicode_READ_CHAR(text, i);
    bits |= (code < 0x80 ? code << 56 : (code | 0x800000) << 40) >> 8 * bytes;
    bytes += code < 0x80 ? 1 : 3;
  }
  return {(bits & ~std::uint64_t{0xff}) | std::min(bytes, 8U), kTexts, bytes < 8};
}

/// Abbreviates a key without running Python code. A subclass counts as its base unless it compares
/// in a way of its own.
inline Head head_of(PyObject* key) {
  constexpr unsigned kDeepestTuple = 4;
  const auto is_ordered_as = [&key](PyTypeObject& type) {
    return Py_TYPE(key)->tp_richcompare == type.tp_richcompare && PyObject_TypeCheck(key, &type);
  };
  unsigned depth = 0;
  for (; depth < kDeepestTuple && is_ordered_as(PyTuple_Type) && Py_SIZE(key) > 0; ++depth) {
    key = PyTuple_GET_ITEM(key, 0);
  }
  Head head;
  if (is_ordered_as(PyLong_Type)) {
    head = head_of_integer(key);
  } else if (is_ordered_as(PyFloat_Type)) {
    head = head_of_number(PyFloat_AS_DOUBLE(key));
  } else if (is_ordered_as(PyUnicode_Type)) {
    head = head_of_text(key);
  } else {
    return {};
  }
  return {head.bits, head.family + depth * kInTuple, head.is_whole && depth == 0};
}

/// Python's `a < b` or `a == b`. Throws: what the comparison raises.
inline bool compare(PyObject* a, PyObject* b, int operation) {
  const int holds = PyObject_RichCompareBool(a, b, operation);
  if (holds < 0) throw nb::python_error();
  return holds != 0;
}

/// Python's `a < b`, except that NaN comes last. One NaN would otherwise disorder all other keys.
inline bool precedes(PyObject* a, PyObject* b) {
  const auto is_nan = [](PyObject* key) {
    return PyFloat_CheckExact(key) && std::isnan(PyFloat_AS_DOUBLE(key));
  };
  return compare(a, b, Py_LT) || (is_nan(b) && !is_nan(a));
}

}  // namespace quintet::python
