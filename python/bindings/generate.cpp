#include "bindings.hpp"
#include "teach/generate/generator.hpp"

namespace quintet::python {

void bind_generate(nb::module_& module) {
  const auto generate = [](std::string_view problem, std::optional<std::string_view> size,
                           std::size_t count, std::uint64_t seed, bool with_answers) {
    return unlocked(0, [&](const Control& control) {
      teach::Generator generator(problem, size, seed, with_answers);
      std::vector<std::pair<std::string, std::string>> instances;
      while (instances.size() < count) {
        teach::Instance instance = generator.next(control);
        instances.emplace_back(std::move(instance.line), std::move(instance.answer));
      }
      return instances;
    });
  };
  module.def("generate", generate, nb::arg(), nb::arg().none(), nb::arg(), nb::arg(), nb::arg());
}

}  // namespace quintet::python
