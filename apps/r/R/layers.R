# R's line width of 1 is the chart's pixel, 1/96 inch. A symbol's radius is 0.375 of half a line of text.
style_of <- function(layer) {
  list(
    colour = grDevices::adjustcolor(layer$colour, layer$opacity),
    pch = c(circle = 16L, triangle = 17L, square = 15L, diamond = 18L)[[layer$shape]],
    cex = layer$size / 96 / (0.1875 * graphics::par("cin")[[2L]]) * if (layer$shape == "diamond") 1.4 else 1
  )
}

draw_layer <- function(layer) {
  if (length(layer[["x"]]) == 0L) return(invisible())
  style <- style_of(layer)
  x <- layer[["x"]]
  y <- layer[["y"]]
  switch(layer$kind,
    line = graphics::lines(x, y, col = style$colour, lwd = layer$size, lty = layer$dash),
    area = graphics::polygon(x, y, col = style$colour, border = NA),
    points = graphics::points(x, y, col = style$colour, pch = style$pch, cex = style$cex),
    segments = graphics::segments(x, y, layer$x2, layer$y2, col = style$colour, lwd = layer$size, lty = layer$dash),
    boxes = graphics::rect(x, y, layer$x2, layer$y2, col = style$colour, border = NA),
    fail("cannot draw a layer of kind ", quoted(layer$kind))
  )
}

# With the middle of its top at (x, y).
draw_legend <- function(layers, x, y, rows, cex) {
  kinds <- vapply(layers, `[[`, "", "kind")
  styles <- lapply(layers, style_of)
  is_line <- kinds %in% c("line", "segments")
  graphics::legend(
    x, y, paste0(vapply(layers, `[[`, "", "label"), "   "), xjust = 0.5,
    col = vapply(styles, `[[`, "", "colour"),
    lty = ifelse(is_line, vapply(layers, `[[`, "", "dash"), "blank"),
    lwd = vapply(layers, `[[`, 0, "size"),
    pch = ifelse(is_line, NA, ifelse(kinds == "points", vapply(styles, `[[`, 0L, "pch"), 15L)),
    pt.cex = ifelse(kinds == "points", 1, 1.6), ncol = ceiling(length(layers) / rows), cex = cex, bty = "n", xpd = NA
  )
}
