// SPDX-License-Identifier: GPL-3.0-or-later
// Which way the edges run in each cell of a head: what a drawing and a photo most have in common.
#pragma once

#include <opencv2/core/mat.hpp>

namespace facesketch {

inline constexpr int kDirections = 12;  // around the whole circle

// The strength of the edges in a head's pixels: one picture for each direction, stacked.
cv::Mat1f edge_planes(const cv::Mat1f& grey);

// Their sums over each cell, relative to the contrast nearby, as a row of kCells for each
// direction. The cells are moved by `shift` pixels.
cv::Mat1f edge_cells(const cv::Mat1f& planes, cv::Point2f shift = {});

// Each row of `cells` as a picture, blurred by `sigma` cells.
cv::Mat1f blurred_cells(const cv::Mat1f& cells, double sigma);

// Divides each cell by the `power` of the mean `energy` around it, softened by `floor` times the
// mean energy of the head.
void level_cells(cv::Mat1f& cells, const cv::Mat1f& energy, double sigma, double floor,
                 double power);

// Gaussian windows over `length` samples, one in each row, centred on blocks of `pitch` samples
// that are moved by `shift`.
cv::Mat1f windows(int length, int pitch, float sigma, float shift = 0);

}  // namespace facesketch
