// The bases of SortedList, SortedSet and SortedDict. They hold the calls that must be fast, and
// python/quintet/_sorted*.py builds the others on them.

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <vector>

#include "bindings.hpp"
#include "sorted_object.hpp"

namespace quintet::python {
namespace sorted {
namespace {

using Cursor = SortedTree::Cursor;
using Side = SortedTree::Side;

PyTypeObject* base_type = nullptr;
nb::handle missing_name;

// Arguments and errors. KeyError and IndexError are everyday results, so they are set and a null is
// returned: a C++ throw would take microseconds.

template <class... Values>
[[noreturn]] void fail(PyObject* type, const char* format, Values... values) {
  PyErr_Format(type, format, values...);
  throw nb::python_error();
}

nb::object key_error(PyObject* key) {
  PyErr_SetObject(PyExc_KeyError, checked(PyTuple_Pack(1, key)).ptr());
  return {};
}

nb::object index_error(const char* message = "list index out of range") {
  PyErr_SetString(PyExc_IndexError, message);
  return {};
}

/// The one argument of a call, given by position or as `name`.
PyObject* only_argument(PyObject* const* given, Py_ssize_t count, PyObject* names,
                        const char* name) {
  const Py_ssize_t named = names == nullptr ? 0 : PyTuple_GET_SIZE(names);
  if (count + named != 1 ||
      (named == 1 && PyUnicode_CompareWithASCIIString(PyTuple_GET_ITEM(names, 0), name) != 0)) {
    fail(PyExc_TypeError, "this method takes one argument, '%s'", name);
  }
  return given[0];
}

template <auto kMethod>
nb::object with_value(PyObject* self, PyObject* const* given, Py_ssize_t count, PyObject* names) {
  return kMethod(self, only_argument(given, count, names, "value"));
}

/// The entry at an index that may count from the end.
std::optional<Cursor> entry_at(const SortedTree& tree, PyObject* index) {
  Py_ssize_t rank = PyNumber_AsSsize_t(index, nullptr);
  if (rank == -1 && PyErr_Occurred() != nullptr) throw nb::python_error();
  if (rank < 0) rank += tree.size();
  return rank >= 0 && rank < tree.size() ? std::optional(tree.at(rank)) : std::nullopt;
}

Ranks ranks_of(const SortedTree& tree, PyObject* slice) {
  Ranks ranks;
  Py_ssize_t stop = 0;
  if (PySlice_Unpack(slice, &ranks.first, &stop, &ranks.step) < 0) throw nb::python_error();
  ranks.count = PySlice_AdjustIndices(tree.size(), &ranks.first, &stop, ranks.step);
  return ranks;
}

// The calls that the list, the set and the dictionary share.

PyObject* allocate(PyTypeObject* type, PyObject* /*arguments*/, PyObject* /*keywords*/) {
  PyObject* self = type->tp_alloc(type, 0);
  if (self != nullptr) std::construct_at(&tree_of(self));
  return self;
}

void deallocate(PyObject* self) {
  PyTypeObject* type = Py_TYPE(self);
  PyObject_GC_UnTrack(self);
  std::destroy_at(&tree_of(self));
  type->tp_free(self);
  Py_DECREF(type);
}

int traverse(PyObject* self, visitproc visit, void* arg) {
  Py_VISIT(Py_TYPE(self));
  return tree_of(self).traverse(visit, arg);
}

int break_cycles(PyObject* self) {
  tree_of(self).reset({});
  return 0;
}

Py_ssize_t length(PyObject* self) { return tree_of(self).size(); }

nb::object iterate(PyObject* self) { return walk(self, {0, 1, length(self)}, Part::item); }

nb::object key_function(PyObject* self, void* /*closure*/) {
  const nb::object& function = tree_of(self).key_function();
  return function.is_valid() ? function : nb::none();
}

nb::object restart(PyObject* self, PyObject* function) {
  tree_of(self).reset(function == Py_None ? nb::object() : nb::borrow(function));
  return nb::none();
}

template <Side kSide>
nb::object bisect(PyObject* self, PyObject* item) {
  const SortedTree& tree = tree_of(self);
  return checked(PyLong_FromSsize_t(tree.bisect(tree.probe(item), kSide)));
}

template <Side kSide>
nb::object bisect_key(PyObject* self, PyObject* const* given, Py_ssize_t count, PyObject* names) {
  PyObject* key = only_argument(given, count, names, "key");
  const Probe probe{key, nb::borrow(key), head_of(key)};
  return checked(PyLong_FromSsize_t(tree_of(self).bisect(probe, kSide)));
}

template <Part kPart>
nb::object read_at(PyObject* self, PyObject* index) {
  const SortedTree& tree = tree_of(self);
  if (PySlice_Check(index)) {
    return checked(PySequence_List(walk(self, ranks_of(tree, index), kPart).ptr()));
  }
  const std::optional<Cursor> found = entry_at(tree, index);
  return found ? read_part(*found->slot, kPart) : index_error();
}

template <Part kPart>
nb::object walk_slice(PyObject* self, PyObject* arguments) {
  PyObject* slice = nullptr;
  int reverse = 0;
  if (PyArg_ParseTuple(arguments, "O!p", &PySlice_Type, &slice, &reverse) == 0) return {};
  const Ranks ranks = ranks_of(tree_of(self), slice);
  return walk(self, reverse != 0 ? ranks.reversed() : ranks, kPart);
}

template <Part kPart>
nb::object pop_at(PyObject* self, PyObject* index) {
  SortedTree& tree = tree_of(self);
  if (tree.size() == 0) return index_error("pop index out of range");
  const std::optional<Cursor> found = entry_at(tree, index);
  if (!found) return index_error();
  nb::object item = read_part(*found->slot, Part::item);
  const nb::object value = read_part(*found->slot, Part::value);
  tree.erase(*found);
  return kPart == Part::item ? item : checked(PyTuple_Pack(2, item.ptr(), value.ptr()));
}

nb::object pop(PyObject* self, PyObject* const* given, Py_ssize_t count, PyObject* names) {
  if (count == 0 && names == nullptr) return pop_at<Part::item>(self, nb::int_(-1).ptr());
  return pop_at<Part::item>(self, only_argument(given, count, names, "index"));
}

nb::object delete_at(PyObject* self, PyObject* index) {
  SortedTree& tree = tree_of(self);
  if (PySlice_Check(index)) {
    tree.erase(ranks_of(tree, index));
  } else if (const std::optional<Cursor> found = entry_at(tree, index)) {
    tree.erase(*found);
  } else {
    return index_error();
  }
  return nb::none();
}

nb::object insert_all(PyObject* self, PyObject* arguments) {
  PyObject* items = nullptr;
  int unique = 0;
  PyObject* values = nullptr;
  if (PyArg_ParseTuple(arguments, "O!p|O!", &PyTuple_Type, &items, &unique, &PyTuple_Type,
                       &values) == 0) {
    return {};
  }
  if (values != nullptr && Py_SIZE(values) != Py_SIZE(items)) {
    fail(PyExc_ValueError, "each key needs one value");
  }
  tree_of(self).insert_all(nb::borrow<nb::tuple>(items), values, unique != 0);
  return nb::none();
}

nb::object move_tail(PyObject* self, PyObject* arguments) {
  Py_ssize_t count = 0;
  PyObject* rest = nullptr;
  if (PyArg_ParseTuple(arguments, "nO!", &count, base_type, &rest) == 0) return {};
  if (rest == self || length(rest) > 0) fail(PyExc_ValueError, "a split needs an empty container");
  tree_of(self).split(count, tree_of(rest));
  return nb::none();
}

nb::object take_all(PyObject* self, PyObject* arguments) {
  PyObject* other = nullptr;
  int at_back = 0;
  if (PyArg_ParseTuple(arguments, "O!p", base_type, &other, &at_back) == 0) return {};
  if (other == self) fail(PyExc_ValueError, "cannot join a container to itself");
  using detail::btree::End;
  tree_of(self).join(tree_of(other), at_back != 0 ? End::kBack : End::kFront);
  return nb::none();
}

// Finding. The probe outlives the use of its cursor, because dropping its key can run Python code.

/// Calls `use` with the cursor of a list's first value that equals `item`, if there is one.
struct InList {
  template <class Use>
  static bool find(const SortedTree& tree, PyObject* item, Use use) {
    if (tree.size() == 0) return false;
    const Probe probe = tree.probe(item);
    const std::optional<Cursor> found = tree.find(probe);
    if (found) use(*found);
    return found.has_value();
  }

  static nb::object missing(PyObject* item) {
    PyErr_Format(PyExc_ValueError, "%R not in list", item);
    return {};
  }
};

/// The same for a set or a dictionary. These answer as a hash table would: an item of a kind that
/// cannot be sorted among theirs is absent.
struct InSet {
  template <class Use>
  static bool find(const SortedTree& tree, PyObject* item, Use use) {
    const Py_hash_t hash = hash_of(item);
    if (tree.size() == 0) return false;
    std::optional<Probe> probe;
    std::optional<Cursor> found;
    try {
      found = tree.find(probe.emplace(tree.probe(item, hash)));
    } catch (const nb::python_error& error) {
      const bool is_other_kind =
          error.matches(PyExc_TypeError) || error.matches(PyExc_AttributeError);
      const bool has_no_key =
          !probe && (error.matches(PyExc_LookupError) || error.matches(PyExc_ValueError));
      if (!is_other_kind && !has_no_key) throw;
    }
    if (found) use(*found);
    return found.has_value();
  }

  static nb::object missing(PyObject* item) { return key_error(item); }
};

template <class In>
int contains(PyObject* self, PyObject* item) {
  return In::find(tree_of(self), item, [](Cursor /*found*/) {}) ? 1 : 0;
}

template <class In, bool kRequired>
nb::object remove(PyObject* self, PyObject* item) {
  SortedTree& tree = tree_of(self);
  const bool removed = In::find(tree, item, [&](Cursor found) { tree.erase(found); });
  return removed || !kRequired ? nb::none() : In::missing(item);
}

nb::object add_to_list(PyObject* self, PyObject* item) {
  SortedTree& tree = tree_of(self);
  tree.insert(tree.probe(item), {});
  return nb::none();
}

void put(PyObject* self, PyObject* item, PyObject* value) {
  SortedTree& tree = tree_of(self);
  tree.insert_unique(tree.probe(item, hash_of(item)), value);
}

nb::object add_to_set(PyObject* self, PyObject* item) {
  put(self, item, nullptr);
  return nb::none();
}

// The dictionary.

/// The key's value, or null if it is absent. With `kRemoves`, its entry is erased too.
template <bool kRemoves>
nb::object value_of(PyObject* self, PyObject* key) {
  SortedTree& tree = tree_of(self);
  nb::object value;
  InSet::find(tree, key, [&](Cursor found) {
    value = read_part(*found.slot, Part::value);
    if (kRemoves) tree.erase(found);
  });
  return value;
}

template <bool kRemoves>
nb::object value_or_default(PyObject* self, PyObject* const* given, Py_ssize_t count) {
  if (count < 1 || count > 2) fail(PyExc_TypeError, "this method takes a key and a default");
  const nb::object value = value_of<kRemoves>(self, given[0]);
  return value.is_valid() ? value : nb::borrow(count == 2 ? given[1] : Py_None);
}

nb::object look_up(PyObject* self, PyObject* key) {
  nb::object value = value_of<false>(self, key);
  if (value.is_valid()) return value;
  const nb::object missing = nb::getattr(nb::handle(self).type(), missing_name, nb::none());
  return missing.is_none() ? key_error(key) : missing(nb::handle(self), nb::handle(key));
}

int assign(PyObject* self, PyObject* key, PyObject* value) {
  if (value == nullptr) return remove<InSet, true>(self, key).is_valid() ? 0 : -1;
  put(self, key, value);
  return 0;
}

// The types.

constexpr int kFastCall = METH_FASTCALL | METH_KEYWORDS;

template <auto kMethod>
PyMethodDef method(const char* name, int flags, const char* doc = nullptr) noexcept {
  // Python keeps every method under one type, and `flags` tell it the true one.
  const auto untyped = reinterpret_cast<void (*)()>(kGuarded<kMethod>);
  return {name, reinterpret_cast<PyCFunction>(untyped), flags, doc};
}

/// A docstring opens with the signature, in the form that `inspect` reads.
#define QUINTET_DOC(name, parameters, text) name "($self, " parameters ")\n--\n\n" text
#define QUINTET_VALUE_METHOD(name, text, ...) \
  method<with_value<__VA_ARGS__>>(name, kFastCall, QUINTET_DOC(name, "value", text))
#define QUINTET_KEY_METHOD(name, text, ...) \
  method<__VA_ARGS__>(name, kFastCall, QUINTET_DOC(name, "key", text))

PyMethodDef base_methods[] = {
    QUINTET_VALUE_METHOD("bisect_left", "Counts those below `value`.", bisect<Side::left>),
    QUINTET_VALUE_METHOD("bisect_right", "Counts those up to `value`.", bisect<Side::right>),
    QUINTET_VALUE_METHOD("bisect", "The same as `bisect_right`.", bisect<Side::right>),
    QUINTET_KEY_METHOD("bisect_key_left", "Counts the keys below `key`.", bisect_key<Side::left>),
    QUINTET_KEY_METHOD("bisect_key_right", "Counts the keys up to `key`.", bisect_key<Side::right>),
    QUINTET_KEY_METHOD("bisect_key", "The same as `bisect_key_right`.", bisect_key<Side::right>),
    method<restart>("_restart", METH_O),
    method<read_at<Part::item>>("_item_at", METH_O),
    method<walk_slice<Part::item>>("_walk", METH_VARARGS),
    method<delete_at>("_delete_at", METH_O),
    method<insert_all>("_insert_all", METH_VARARGS),
    method<move_tail>("_move_tail", METH_VARARGS),
    method<take_all>("_take_all", METH_VARARGS),
    {"__class_getitem__", Py_GenericAlias, METH_O | METH_CLASS, nullptr},
    {}};

PyGetSetDef base_properties[] = {
    {"key", kGuarded<key_function>, nullptr, "The function to sort by, or None.", nullptr}, {}};

const PyMethodDef kPopMethod = method<pop>(
    "pop", kFastCall, QUINTET_DOC("pop", "index=-1", "Removes and returns the value at `index`."));

PyMethodDef list_methods[] = {
    QUINTET_VALUE_METHOD("add", "Adds `value`, after any that tie with it.", add_to_list),
    QUINTET_VALUE_METHOD("remove", "Removes `value`, or raises ValueError.", remove<InList, true>),
    QUINTET_VALUE_METHOD("discard", "Removes `value` if it is there.", remove<InList, false>),
    kPopMethod,
    {}};

PyMethodDef set_methods[] = {
    QUINTET_VALUE_METHOD("add", "Adds `value`, unless it is there.", add_to_set),
    QUINTET_VALUE_METHOD("remove", "Removes `value`, or raises KeyError.", remove<InSet, true>),
    QUINTET_VALUE_METHOD("discard", "Removes `value` if it is there.", remove<InSet, false>),
    kPopMethod,
    {}};

PyMethodDef dict_methods[] = {
    method<value_or_default<false>>(
        "get", METH_FASTCALL,
        QUINTET_DOC("get", "key, default=None, /", "The value of `key`, or else `default`.")),
    method<value_or_default<true>>("_pop_value", METH_FASTCALL),
    method<pop_at<Part::pair>>("_pop_pair", METH_O),
    method<read_at<Part::value>>("_value_at", METH_O),
    method<read_at<Part::pair>>("_pair_at", METH_O),
    method<walk_slice<Part::value>>("_walk_values", METH_VARARGS),
    method<walk_slice<Part::pair>>("_walk_pairs", METH_VARARGS),
    {}};

#undef QUINTET_KEY_METHOD
#undef QUINTET_VALUE_METHOD
#undef QUINTET_DOC

PyTypeObject* add_type(nb::module_& module, const char* name, std::vector<PyType_Slot> slots) {
  slots.insert(slots.end(), {type_slot<allocate>(Py_tp_new),
                             {Py_tp_dealloc, reinterpret_cast<void*>(deallocate)},
                             type_slot<traverse>(Py_tp_traverse),
                             type_slot<break_cycles>(Py_tp_clear),
                             {}});
  PyType_Spec spec{name, sizeof(SortedObject), 0,
                   Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE | Py_TPFLAGS_HAVE_GC, slots.data()};
  nb::object made =
      checked(PyType_FromSpecWithBases(&spec, reinterpret_cast<PyObject*>(base_type)));
  auto* type = reinterpret_cast<PyTypeObject*>(made.release().ptr());
  if (PyModule_AddType(module.ptr(), type) < 0) throw nb::python_error();
  return type;
}

void add_types(nb::module_& module) {
  missing_name = checked(PyUnicode_InternFromString("__missing__")).release();
  base_type = add_type(module, "quintet._core.SortedBase",
                       {type_slot<length>(Py_sq_length),
                        type_slot<iterate>(Py_tp_iter),
                        {Py_tp_getset, base_properties},
                        {Py_tp_methods, base_methods}});
  add_type(module, "quintet._core.ListBase",
           {type_slot<contains<InList>>(Py_sq_contains),
            type_slot<read_at<Part::item>>(Py_mp_subscript),
            {Py_tp_methods, list_methods}});
  add_type(module, "quintet._core.SetBase",
           {type_slot<contains<InSet>>(Py_sq_contains),
            type_slot<read_at<Part::item>>(Py_mp_subscript),
            {Py_tp_methods, set_methods}});
  add_type(module, "quintet._core.DictBase",
           {type_slot<contains<InSet>>(Py_sq_contains),
            type_slot<look_up>(Py_mp_subscript),
            type_slot<assign>(Py_mp_ass_subscript),
            {Py_tp_methods, dict_methods}});
}

}  // namespace
}  // namespace sorted

void bind_sorted(nb::module_& module) {
  make_sorted_iterator_type();
  sorted::add_types(module);
}

}  // namespace quintet::python
