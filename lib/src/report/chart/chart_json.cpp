#include <nlohmann/json.hpp>

#include "rocsmith/report/page.hpp"

namespace rocsmith {

// NOLINTBEGIN(modernize-avoid-c-arrays): the macros make them.
NLOHMANN_JSON_SERIALIZE_ENUM(Layer::Kind, {{Layer::Kind::line, "line"},
                                           {Layer::Kind::area, "area"},
                                           {Layer::Kind::points, "points"},
                                           {Layer::Kind::segments, "segments"},
                                           {Layer::Kind::boxes, "boxes"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Layer::Dash, {{Layer::Dash::solid, "solid"},
                                           {Layer::Dash::dashed, "dashed"},
                                           {Layer::Dash::dotted, "dotted"},
                                           {Layer::Dash::dotdash, "dotdash"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Layer::Shape, {{Layer::Shape::circle, "circle"},
                                            {Layer::Shape::triangle, "triangle"},
                                            {Layer::Shape::square, "square"},
                                            {Layer::Shape::diamond, "diamond"}})
// NOLINTEND(modernize-avoid-c-arrays)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Axis, label, from, to, ticks, tick_labels, is_named)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Layer, kind, label, x, y, x2, y2, colour, opacity, size, dash, shape)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(AxisRow, label, cells)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Chart, name, title, caption, x, y, aspect, layers, rows_heading, rows)

std::string render_json(const std::vector<Chart>& charts) {
  return nlohmann::json(charts).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace rocsmith
