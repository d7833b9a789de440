// SPDX-License-Identifier: GPL-3.0-or-later
// OpenCV's image processing, with the geometry that version 5 keeps in a module of its own.
#pragma once

#include <opencv2/imgproc.hpp>

#if CV_VERSION_MAJOR >= 5
#include <opencv2/geometry/2d.hpp>
#endif
