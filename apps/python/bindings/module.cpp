// The extension rocsmith._core, whose Python types are in _core.pyi.

#include <pybind11/numpy.h>
#include <pybind11/stl.h>

#include <system_error>

#include "job.hpp"
#include "rocsmith/command/hosts.hpp"
#include "rocsmith/core/errors.hpp"
#include "rocsmith/core/version.hpp"
#include "rocsmith/export/export.hpp"
#include "rocsmith/io/dataset.hpp"
#include "rocsmith/io/files.hpp"
#include "rocsmith/model/model.hpp"

namespace rocsmith::python {
namespace py = pybind11;
using namespace pybind11::literals;
namespace {

/// A result can quote a file's name, which need not be UTF-8.
py::str text(std::string_view bytes) {
  PyObject* decoded = PyUnicode_DecodeUTF8(bytes.data(), static_cast<py::ssize_t>(bytes.size()), "replace");
  if (decoded == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::str>(decoded);
}

py::list texts(const std::vector<std::string>& items) {
  py::list list;
  for (const std::string& item : items) list.append(text(item));
  return list;
}

template <class Work>
auto without_gil(const Work& work) {
  const py::gil_scoped_release released;
  return work();
}

/// Each array takes over its column's memory.
py::list python_columns(Columns columns) {
  py::list list;
  for (OutputColumn& column : columns) {
    auto owned = std::make_unique<std::vector<double>>(std::move(column.numbers));
    const py::capsule owner(owned.get(), [](void* held) { delete static_cast<std::vector<double>*>(held); });
    const std::vector<double>* numbers = owned.release();
    const py::array_t<double> array(static_cast<py::ssize_t>(numbers->size()), numbers->data(), owner);
    list.append(py::make_tuple(text(column.name), array, texts(column.labels)));
  }
  return list;
}

// In the order of OptionInfo::Kind.
constexpr std::array kind_names{"flag", "whole_number", "number", "numbers", "text", "texts"};

py::dict describe_command(const std::string& name) {
  const CommandInfo info = command_info(name);
  py::list options;
  for (const OptionInfo& option : info.options) {
    options.append(py::dict("name"_a = option.name, "alias"_a = option.alias,
                            "kind"_a = kind_names.at(static_cast<std::size_t>(option.kind)),
                            "help"_a = option.help, "group"_a = option.group,
                            "required"_a = option.required));
  }
  py::dict tables;
  for (const TableInfo& table : info.tables) tables[text(table.name)] = table.help;
  return py::dict("details"_a = info.details, "options"_a = options, "tables"_a = tables,
                  "has_page"_a = info.has_page);
}

void bind_errors(py::module_& module) {
  // Never released: the translator may run for as long as the interpreter does.
  static const py::handle input_error = PyErr_NewExceptionWithDoc(
      "rocsmith.InputError", "The data or the options cannot be used.", PyExc_ValueError, nullptr);
  module.attr("InputError") = input_error;
  module.def("with_argument_names",
             [](const std::string& message) { return text(with_argument_names(message, Host::python)); });
  py::register_local_exception_translator([](std::exception_ptr thrown) {
    try {
      std::rethrow_exception(std::move(thrown));
    } catch (const InputError& error) {
      PyErr_SetObject(input_error.ptr(), text(with_argument_names(error.what(), Host::python)).ptr());
    } catch (const std::system_error& error) {
      PyErr_SetObject(PyExc_OSError, py::make_tuple(error.code().value(), text(error.what())).ptr());
    }
  });
}

void bind_model(py::module_& module) {
  py::class_<Model>(module, "Model")
      .def("json", [](const Model& model) { return text(write_model(model)); })
      .def("terms",
           [](const Model& model) {
             py::list terms;
             for (const Term& term : model.terms)
               terms.append(py::make_tuple(text(term.marker), term.rule.expression.curve() != nullptr
                                                                  ? missing_value
                                                                  : term.coefficient));
             return terms;
           })
      .def("rows_left_out",
           [](const Model& model) {
             return model.data.counts.cases_left_out + model.data.counts.controls_left_out;
           })
      .def("name_outcome",
           [](Model& model, std::string column, std::string control_label, std::string case_label) {
             model.data.outcome = std::move(column);
             model.data.control_label = std::move(control_label);
             model.data.case_label = std::move(case_label);
           })
      .def_readonly("intercept", &Model::intercept)
      .def_readonly("threshold", &Model::threshold)
      .def("export", [](const Model& model, std::string to, std::optional<std::string> table,
                        std::optional<int> digits) {
        const Export made = export_model(model, {std::move(to), std::move(table), digits});
        return py::make_tuple(text(made.text), texts(made.notes));
      });
  module.def("parse_model", [](const std::string& json) { return parse_model(json, "the model"); });
  module.def("load_model", &load_model, py::call_guard<py::gil_scoped_release>());
}

/// pybind11 cannot hold a pointer to const.
struct HeldResult {
  std::shared_ptr<const Result> result;
};

py::tuple python_page(const HeldResult& held, int threads, const py::object& progress) {
  std::string html;
  std::string charts;
  std::vector<std::string> drawings;
  run_interruptibly(threads, progress, [&](const Execution& execution) {
    const Page page = held.result->page(execution);
    html = render_html(page);
    charts = render_json(page.charts);
    for (const Chart& chart : page.charts) drawings.push_back(render_svg(chart));
  });
  return py::make_tuple(text(html), text(charts), texts(drawings));
}

void bind_result(py::module_& module) {
  py::class_<Report>(module, "Report")
      .def("render", [](const Report& report,
                        const std::string& format) { return text(render(report, format_named(format))); })
      .def("html", [](const Report& report) { return text(render_html(report)); })
      .def("columns", [](const Report& report) { return python_columns(columns_of(report.data)); });
  py::class_<HeldResult>(module, "Result")
      .def("report",
           [](const HeldResult& held) { return without_gil([&] { return held.result->report(); }); })
      .def("notes",
           [](const HeldResult& held) { return texts(without_gil([&] { return held.result->notes(); })); })
      .def("table",
           [](const HeldResult& held, const std::string& name) {
             return python_columns(without_gil([&] { return held.result->table(name); }));
           })
      .def("model", [](const HeldResult& held) { return held.result->model(); })
      .def("page", &python_page);
}

HeldResult run_job(std::string command, decltype(Job::settings) settings, const py::object& data,
                   decltype(Job::models) models, decltype(Job::shards) shards, std::string call, int threads,
                   const py::object& progress) {
  const Job job{.command = std::move(command),
                .settings = std::move(settings),
                .data = data_source(data),
                .models = std::move(models),
                .shards = std::move(shards),
                .call = std::move(call),
                .checksum_files = true};
  HeldResult held;
  run_interruptibly(threads, progress,
                    [&](const Execution& execution) { held.result = run(job, execution); });
  return held;
}

}  // namespace
}  // namespace rocsmith::python

PYBIND11_MODULE(_core, module) {
  using namespace rocsmith::python;
  using WithoutGil = py::call_guard<py::gil_scoped_release>;
  bind_errors(module);
  bind_model(module);
  bind_result(module);
  module.def("run", &run_job);
  module.def("command_names", &rocsmith::command_names);
  module.def("command_info", &describe_command);
  module.def("evident_case", &rocsmith::evident_case);
  module.def("version", &rocsmith::version);
  module.def("check_output_path", &rocsmith::check_output_path);
  module.def("write_file", &rocsmith::write_file, WithoutGil());
}
