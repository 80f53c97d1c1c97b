#include <array>
#include <stdexcept>

#include "sorted_object.hpp"

namespace quintet::python {
namespace {

struct SortedIterator {
  PyObject base;
  PyObject* container;  // Null once the walk has ended.
  std::uint64_t version;
  Ranks left;
  Part part;
  SortedTree::Cursor cursor;  // The entry that was given last.
};

PyTypeObject* sorted_iterator_type = nullptr;

SortedIterator& iterator_of(PyObject* self) { return *reinterpret_cast<SortedIterator*>(self); }

int clear_iterator(PyObject* self) {
  Py_CLEAR(iterator_of(self).container);
  return 0;
}

nb::object next_of_iterator(PyObject* self) {
  SortedIterator& it = iterator_of(self);
  if (it.container == nullptr) return {};
  const SortedTree& tree = tree_of(it.container);
  if (tree.version() != it.version) {
    throw std::runtime_error("sorted container changed during iteration");
  }
  if (it.left.count == 0) {
    clear_iterator(self);
    return {};
  }
  if (it.cursor.leaf != nullptr && it.left.step == 1) {
    it.cursor.advance();
  } else if (it.cursor.leaf != nullptr && it.left.step == -1) {
    it.cursor.retreat();
  } else {
    it.cursor = tree.at(it.left.first);
  }
  if (--it.left.count > 0) it.left.first += it.left.step;
  return read_part(*it.cursor.slot, it.part);
}

int traverse_iterator(PyObject* self, visitproc visit, void* arg) {
  Py_VISIT(Py_TYPE(self));
  Py_VISIT(iterator_of(self).container);
  return 0;
}

void free_iterator(PyObject* self) {
  PyObject_GC_UnTrack(self);
  clear_iterator(self);
  PyObject_GC_Del(self);
  Py_DECREF(sorted_iterator_type);
}

}  // namespace

nb::object read_part(const Entry& entry, Part part) {
  if (part != Part::pair) return nb::borrow(part == Part::item ? entry.item() : entry.value());
  const nb::object item = nb::borrow(entry.item());
  const nb::object value = nb::borrow(entry.value());
  return checked(PyTuple_Pack(2, item.ptr(), value.ptr()));
}

nb::object walk(PyObject* container, Ranks ranks, Part part) {
  const std::uint64_t version = tree_of(container).version();  // Allocating may run finalizers.
  nb::object self = checked(PyType_GenericAlloc(sorted_iterator_type, 0));
  SortedIterator& it = iterator_of(self.ptr());
  it = {it.base, Py_NewRef(container), version, ranks, part, {}};
  return self;
}

void make_sorted_iterator_type() {
  std::array slots{
      type_slot<next_of_iterator>(Py_tp_iternext),
      type_slot<traverse_iterator>(Py_tp_traverse),
      type_slot<clear_iterator>(Py_tp_clear),
      PyType_Slot{Py_tp_iter, reinterpret_cast<void*>(PyObject_SelfIter)},
      PyType_Slot{Py_tp_dealloc, reinterpret_cast<void*>(free_iterator)},
      PyType_Slot{},
  };
  PyType_Spec spec{"quintet._core.SortedIterator", sizeof(SortedIterator), 0,
                   Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_GC | Py_TPFLAGS_DISALLOW_INSTANTIATION,
                   slots.data()};
  sorted_iterator_type =
      reinterpret_cast<PyTypeObject*>(checked(PyType_FromSpec(&spec)).release().ptr());
}

}  // namespace quintet::python
