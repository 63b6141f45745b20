# Remakes the tables in this folder: Rscript datasets/make.R
# Needs Debian's r-cran-modeldata, r-cran-survival and python3-sklearn.

save_table <- function(table, name) {
  write.csv(table, file.path("datasets", name), row.names = FALSE, quote = FALSE)
}

save_table(modeldata::ad_data[c("Class", setdiff(names(modeldata::ad_data), "Class"))], "alzheimer_csf.csv")

# scikit-learn's copy has a line of counts in place of a header, and codes malignant as 0.
wisconsin <- read.csv("/usr/lib/python3/dist-packages/sklearn/datasets/data/breast_cancer.csv",
  header = FALSE, skip = 1
)
features <- c(
  "radius", "texture", "perimeter", "area", "smoothness", "compactness", "concavity", "concave_points",
  "symmetry", "fractal_dimension"
)
names(wisconsin)[1:30] <- paste(features, rep(c("mean", "se", "worst"), each = 10), sep = "_")
save_table(cbind(diagnosis = c("malignant", "benign")[wisconsin[[31]] + 1], wisconsin[1:30]), "wdbc.csv")

set.seed(1)
status <- rep(1:0, each = 200)
simulated <- data.frame(
  status = status,
  spread = round(rnorm(400, mean = 1.5 * status, sd = 1 + 3 * status), 3),
  shifted = round(rnorm(400, mean = 0.9 * status, sd = 1 - 0.5 * status), 3)
)
save_table(simulated, "simulated_spread.csv")

# For those who died, the last recorded visit stands for the progression visit.
pbc <- survival::pbcseq
pbc$died <- as.integer(pbc$status == 2)
pbc$progression <- as.integer(pbc$died == 1 & pbc$day == ave(pbc$day, pbc$id, FUN = max))
save_table(pbc, "pbcseq.csv")
