# Lengths are in inches. Below the axes come the tick labels, the axis label, any rows of text, the legend and the
# caption.
small <- 0.8

text_width <- function(text, cex = small, ...) max(0, graphics::strwidth(unlist(text), "inches", cex = cex, ...))

wrapped <- function(text, width, cex, ...) {
  if (!nzchar(text)) return(character())
  strwrap(text, max(10, 0.92 * nchar(text) * width / text_width(text, cex, ...)))
}

chart_layout <- function(chart, caption) {
  figure <- graphics::par("fin")
  line <- graphics::par("cin")[[2L]] * graphics::par("cex")
  keyed <- Filter(function(layer) nzchar(layer$label), chart$layers)
  key_width <- text_width(lapply(keyed, `[[`, "label")) + 3.2 * line
  key_rows <- ceiling(length(keyed) / max(1, floor((figure[[1L]] - line) / key_width)))
  title <- wrapped(chart$title, figure[[1L]] - line, 1, font = 2L)
  caption <- if (caption) wrapped(chart$caption, figure[[1L]] - line, small)
  heights <- c(
    ticks = (0.7 + small) * line,
    label = 1.3 * line * nzchar(chart$x$label),
    rows = if (length(chart[["rows"]]) > 0L) small * line * (length(chart$rows) + 1.5) else 0,
    legend = if (length(keyed) > 0L) small * line * (key_rows + 1) else 0,
    caption = small * line * length(caption)
  )
  y_ticks <- text_width(chart$y$tick_labels) + 0.8 * line
  row_labels <- if (heights[["rows"]] > 0) text_width(lapply(chart$rows, `[[`, "label")) + 1.8 * line
  margins <- c(sum(heights) + 0.5 * line, max(y_ticks + 1.5 * line, row_labels), (length(title) + 1) * line, 1.2 * line)
  room <- figure - margins[c(2L, 1L)] - margins[c(4L, 3L)]
  if (room[[2L]] < figure[[2L]] / 3 && length(caption) > 0L) return(chart_layout(chart, FALSE))
  if (any(room < line)) fail("the device is too small for the figure ", quoted(chart$name))
  # A chart of named rows has no true shape, so it takes the whole width.
  width <- if (chart$y$is_named) room[[1L]] else min(room[[1L]], room[[2L]] / chart$aspect)
  spare <- room - c(width, min(room[[2L]], width * chart$aspect))
  list(line = line, keyed = keyed, key_rows = key_rows, title = title, caption = caption,
       tops = stats::setNames(cumsum(heights) - heights, names(heights)), y_ticks = y_ticks,
       margins = margins + spare[c(2L, 1L, 2L, 1L)] / 2)
}

draw_axis <- function(axis, side, line) {
  if (length(axis$ticks) == 0L) return(invisible())
  # R would drop names that overlap, so they are shrunk to fit.
  spacing <- graphics::par("pin")[[side]] / (axis$to - axis$from) * min(Inf, abs(diff(axis$ticks)))
  cex <- if (axis$is_named) min(small, spacing / (0.8 * line)) else small
  graphics::axis(side, axis$ticks, axis$tick_labels, las = 1L, cex.axis = cex,
                 gap.axis = if (axis$is_named) -1 else NA, lwd = 0, lwd.ticks = 1, col.ticks = "grey40")
}

# The fonts of pdf() and postscript() lack these signs.
with_plain_signs <- function(chart) {
  rapply(chart, classes = "character", how = "replace", function(text) {
    gsub("\u2212", "-", gsub("\u2264", "<=", gsub("\u2026", "...", text)))
  })
}

draw_chart <- function(chart, caption) {
  old <- graphics::par(mar = c(0, 0, 0, 0), mgp = c(2, 0.5, 0), tcl = -0.3, lend = "butt")
  on.exit(graphics::par(old))
  if (names(grDevices::dev.cur()) %in% c("pdf", "postscript")) chart <- with_plain_signs(chart)
  graphics::plot.new()
  layout <- chart_layout(chart, caption)
  graphics::par(mai = layout$margins, new = TRUE)
  graphics::plot.new()
  graphics::plot.window(c(chart$x$from, chart$x$to), c(chart$y$from, chart$y$to), xaxs = "i", yaxs = "i")
  graphics::box(col = "grey40")
  for (layer in chart$layers) draw_layer(layer)
  draw_axis(chart$x, 1L, layout$line)
  draw_axis(chart$y, 2L, layout$line)
  draw_margins(chart, layout)
}

draw_margins <- function(chart, layout) {
  per_inch <- c(chart$x$to - chart$x$from, chart$y$to - chart$y$from) / graphics::par("pin")
  across <- function(inches) chart$x$from + inches * per_inch[[1L]]
  below <- function(part, lines = 0) chart$y$from - (layout$tops[[part]] + lines * small * layout$line) * per_inch[[2L]]
  write <- function(x, y, text, adj, cex = small, ...) {
    if (length(text) > 0L) graphics::text(x, y, text, adj = adj, cex = cex, xpd = NA, ...)
  }
  centre <- graphics::grconvertX(0.5, "nfc")
  write(centre, chart$y$to + (rev(seq_along(layout$title)) - 0.4) * layout$line * per_inch[[2L]], layout$title,
        c(0.5, 0), 1, font = 2L)
  write((chart$x$from + chart$x$to) / 2, below("label", 0.2), chart$x$label, c(0.5, 1), 0.9)
  write(across(-layout$y_ticks - 0.3 * layout$line), (chart$y$from + chart$y$to) / 2, chart$y$label, c(0.5, 0),
        min(0.9, (graphics::par("pin")[[2L]] + layout$line) / text_width(chart$y$label, 1)), srt = 90)
  if (length(chart[["rows"]]) > 0L) write(chart$x$from, below("rows", 0.3), chart$rows_heading, c(0, 1), font = 2L)
  for (i in seq_along(chart[["rows"]])) {
    write(across(-1.2 * layout$line), below("rows", i + 0.3), chart$rows[[i]]$label, c(1, 1))
    write(chart$x$ticks, below("rows", i + 0.3), chart$rows[[i]]$cells, c(0.5, 1))
  }
  if (layout$key_rows > 0L) draw_legend(layout$keyed, centre, below("legend"), layout$key_rows, small)
  write(centre, below("caption", seq_along(layout$caption) - 0.8), layout$caption, c(0.5, 1), col = "grey30")
}
