#pragma once

#include <pybind11/pybind11.h>

#include <functional>

#include "rocsmith/command/command.hpp"

namespace rocsmith::python {

/// `data` is a path as bytes, or a list of columns: (name, float64 array) or (name, int32 array, labels,
/// ordered). A frame views those arrays, so they must outlive it.
DataSource data_source(const pybind11::handle& data);

/// Runs `work` without the GIL, until it ends or a signal handler raises. `progress` is None, or is called
/// with the stage, the steps done and their total.
void run_interruptibly(int threads, const pybind11::object& progress,
                       const std::function<void(const Execution&)>& work);

}  // namespace rocsmith::python
