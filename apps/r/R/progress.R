# Calls work(threads, show), where `show` is NULL or a function for the library to report its progress to.
with_progress <- function(threads, progress, work) {
  if (!is.null(threads)) check_count(threads, "threads", 0L)
  if (is.function(progress)) return(work(threads, progress))
  if (isFALSE(progress)) return(work(threads, NULL))
  if (!isTRUE(progress)) refuse("`progress` must be TRUE, FALSE or a function")
  bar <- progress_bar()
  on.exit(bar$clear())
  work(threads, bar$show)
}

progress_bar <- function(width = 30L) {
  shown <- 0L
  draw <- function(line) {
    tell(paste0("\r", formatC(line, width = -shown), if (!nzchar(line)) "\r"), "rocsmith_progress")
    shown <<- nchar(line)
  }
  list(
    show = function(stage, done, total) {
      filled <- min(width, floor(width * done / total))
      draw(sprintf("%s [%s%s] %.0f%%", stage, strrep("#", filled), strrep(".", width - filled),
                   floor(100 * done / total)))
    },
    clear = function() if (shown > 0L) draw("")
  )
}
