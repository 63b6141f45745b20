#include "job.hpp"

#include <pybind11/numpy.h>
#include <pybind11/stl.h>

#include "rocsmith/command/hosts.hpp"

namespace rocsmith::python {
namespace py = pybind11;
namespace {

/// Anything that would need converting is refused, since the converted copy would die before its view.
template <class T>
std::span<const T> view_of(const py::handle& object) {
  using Array = py::array_t<T, py::array::c_style>;
  if (!py::isinstance<Array>(object)) throw py::type_error("a column has the wrong type or has strides");
  const auto array = py::reinterpret_borrow<Array>(object);
  return {array.data(), static_cast<std::size_t>(array.size())};
}

}  // namespace

DataSource data_source(const py::handle& data) {
  if (py::isinstance<py::bytes>(data)) return data.cast<std::string>();
  Frame frame;
  for (const py::handle item : data.cast<py::list>()) {
    const auto parts = item.cast<py::tuple>();
    FrameColumn& column = frame.columns.emplace_back(FrameColumn{parts[0].cast<std::string>()});
    if (parts.size() == 2) {
      column.numbers = view_of<double>(parts[1]);
    } else {
      column.codes = view_of<std::int32_t>(parts[1]);
      column.labels = parts[2].cast<std::vector<std::string>>();
      column.ordered = parts[3].cast<bool>();
    }
  }
  return frame;
}

void run_interruptibly(int threads, const py::object& progress,
                       const std::function<void(const Execution&)>& work) {
  const py::gil_scoped_release released;
  supervise(threads, work, [&](const ProgressState& state) {
    const py::gil_scoped_acquire held;
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    if (!progress.is_none() && state.total > 0) progress(state.stage, state.done, state.total);
    return true;
  });
}

}  // namespace rocsmith::python
