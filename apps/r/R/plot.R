plot.rocsmith_result <- function(x, which = NULL, ask = NULL, caption = TRUE, ...) {
  refuse_extras(...)
  charts <- page_of(state_of(x))$charts
  if (length(charts) == 0L) refuse("this result has no figures")
  if (!is.null(which)) {
    if (!all(which %in% if (is.character(which)) names(charts) else seq_along(charts))) {
      refuse("`which` must be the names or numbers of figures: ", quoted(names(charts)))
    }
    charts <- charts[which]
  }
  if (is.null(ask)) ask <- grDevices::dev.interactive(orNone = TRUE) && length(charts) > prod(graphics::par("mfrow"))
  if (ask) {
    asked <- grDevices::devAskNewPage(TRUE)
    on.exit(grDevices::devAskNewPage(asked))
  }
  for (chart in charts) draw_chart(chart, caption)
  invisible(charts)
}
