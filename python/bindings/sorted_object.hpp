#pragma once

// The Python objects around a SortedTree. They use Python's own C API, because their subclasses
// must also derive from `collections.abc`, which a nanobind class cannot.

#include <exception>
#include <new>
#include <type_traits>

#include "sorted_tree.hpp"

namespace quintet::python {

struct SortedObject {
  PyObject base;
  SortedTree tree;
};

inline SortedTree& tree_of(PyObject* self) { return reinterpret_cast<SortedObject*>(self)->tree; }

/// What is read of an entry. A pair is the item and its value.
enum class Part { item, value, pair };

/// The entry may be gone afterwards, since making a tuple can start the garbage collector.
nb::object read_part(const Entry& entry, Part part);

/// An iterator over `ranks` of `container`, which raises RuntimeError once that has changed.
/// Requires: no Python code has run since the ranks were worked out.
nb::object walk(PyObject* container, Ranks ranks, Part part);

void make_sorted_iterator_type();

inline nb::object checked(PyObject* result) {
  if (result == nullptr) throw nb::python_error();
  return nb::steal(result);
}

/// `kFunction` as Python calls it: an exception becomes the error indicator, with null or -1.
template <auto kFunction>
inline constexpr auto kGuarded = []<class Result, class... Arguments>(Result (*)(Arguments...)) {
  constexpr bool kGivesObject = std::is_same_v<Result, nb::object>;
  using Raw = std::conditional_t<kGivesObject, PyObject*, Result>;
  return +[](Arguments... arguments) -> Raw {
    try {
      if constexpr (std::is_same_v<Result, nb::object>) {
        return kFunction(arguments...).release().ptr();
      } else {
        return kFunction(arguments...);
      }
    } catch (nb::python_error& error) {
      error.restore();
    } catch (const std::bad_alloc&) {
      PyErr_NoMemory();
    } catch (const std::exception& error) {
      PyErr_SetString(PyExc_RuntimeError, error.what());
    }
    if constexpr (std::is_pointer_v<Raw>) {
      return nullptr;
    } else {
      return -1;
    }
  };
}(kFunction);

template <auto kFunction>
PyType_Slot type_slot(int id) {
  return {id, reinterpret_cast<void*>(kGuarded<kFunction>)};
}

}  // namespace quintet::python
