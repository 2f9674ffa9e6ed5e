/* The opening of the Markdown report for --portable, which is the description of a pull request. */
#ifndef CHIPIFY_REPORT_PULL_REQUEST_H
#define CHIPIFY_REPORT_PULL_REQUEST_H

#include "base/buffer.h"
#include "report/review.h"

/* What changed, and how to build. */
void describe_pull_request(Buffer *out, const Review *review);

#endif
