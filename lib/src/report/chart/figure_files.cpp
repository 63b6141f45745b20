#include <filesystem>

#include "rocsmith/io/files.hpp"
#include "rocsmith/report/page.hpp"

namespace rocsmith {

std::vector<std::string> write_figures(const std::vector<Chart>& charts, const std::string& folder,
                                       const std::vector<std::string>& inputs) {
  check_output_folder(folder);
  std::filesystem::create_directories(folder);
  std::vector<std::string> paths;
  for (const Chart& chart : charts)
    check_output_path(paths.emplace_back(std::filesystem::path(folder) / (chart.name + ".svg")), inputs);
  for (std::size_t k = 0; k < charts.size(); ++k) write_file(paths[k], render_svg(charts[k]));
  return paths;
}

}  // namespace rocsmith
