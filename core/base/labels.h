// SPDX-License-Identifier: GPL-3.0-or-later
// The comments by which a file says that it is no true photograph. They are never translated, so
// that any installation can tell.
#pragma once

namespace facesketch {

inline constexpr const char* kSyntheticLabel =
    "Synthetic photo, made from a drawing by facesketch. It is not a photograph.";
inline constexpr const char* kAlteredLabel =
    "Altered picture: the face was revised with facesketch. It is not a photograph of anyone.";

}  // namespace facesketch
