// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/face/faces.h"

#include <algorithm>
#include <fstream>
#include <opencv2/imgproc.hpp>

#include "core/base/parallel.h"
#include "core/face/eyes.h"
#include "core/face/frame.h"
#include "core/image/filters.h"
#include "core/image/picture_file.h"
#include "core/subject/segmentation.h"
#include "tests/support/support.h"

namespace facesketch {
namespace {

const Eyes kAstronautEyes{{203, 101}, {247, 103}};

// As a share of the distance between the true eyes.
double error(const Eyes& found, const Eyes& truth) {
  return (cv::norm(found.left - truth.left) + cv::norm(found.right - truth.right)) / 2 /
         eye_distance(truth);
}

void expect_astronaut_at(const Eyes& eyes, cv::Size size) {
  cv::Mat3b picture;
  cv::warpAffine(read_picture(astronaut_file()), picture, transform_between(kAstronautEyes, eyes),
                 size);
  const std::vector<Face> faces = find_faces(picture);
  ASSERT_EQ(faces.size(), 1) << eyes_text(eyes);
  EXPECT_LT(error(faces[0].eyes, eyes), 0.08) << eyes_text(eyes);
  EXPECT_EQ(faces[0].landmarks.size(), kLandmarks);
}

TEST(Faces, AreFoundAtAnyTilt) {
  for (const double degrees : {0, 25, -45, 90, -90, 180}) {
    const cv::Point2f half =
        25 * cv::Point2d(std::cos(degrees * CV_PI / 180), std::sin(degrees * CV_PI / 180));
    expect_astronaut_at({cv::Point2f(200, 200) - half, cv::Point2f(200, 200) + half}, {400, 400});
  }
}

TEST(Faces, AreFoundWhenCutByTheEdgeOrFillingThePicture) {
  expect_astronaut_at({{35, 150}, {85, 150}}, {300, 400});
  expect_astronaut_at({{45, 60}, {145, 60}}, {190, 210});
}

TEST(Faces, AreFoundInALargePictureWhetherBigOrSmall) {
  expect_astronaut_at({{1800, 1200}, {2200, 1200}}, {4000, 3000});
  expect_astronaut_at({{2900, 700}, {2950, 700}}, {4000, 3000});
}

TEST(Faces, AreFoundInBareOutline) {
  cv::Mat1b grey;
  cv::cvtColor(read_picture(astronaut_file()), grey, cv::COLOR_RGB2GRAY);
  cv::Mat1f fine;
  cv::Mat1f wide;
  cv::GaussianBlur(cv::Mat1f(grey), fine, {}, 2.4);
  cv::GaussianBlur(cv::Mat1f(grey), wide, {}, 4.8);
  for (const int least_contrast : {3, 10}) {
    cv::Mat3b outline;
    cv::cvtColor(wide - fine < least_contrast, outline, cv::COLOR_GRAY2RGB);
    EXPECT_LT(error(largest_face(outline).eyes, kAstronautEyes), 0.08) << least_contrast;
  }
}

TEST(Faces, ComeLeftToRightAndTheLargestCanBePicked) {
  cv::Mat3b both;
  cv::hconcat(read_picture(astronaut_file()), read_picture(hopper_file()).rowRange(0, 512), both);
  const std::vector<Face> faces = find_faces(both);
  ASSERT_EQ(faces.size(), 2);
  EXPECT_LT(error(faces[0].eyes, kAstronautEyes), 0.08);
  EXPECT_EQ(largest_face(both).eyes, faces[1].eyes);
}

TEST(Faces, AreNotSeenWhereThereAreNone) {
  const cv::Mat3b astronaut = read_picture(astronaut_file());
  for (const cv::Mat3b& picture :
       {cv::Mat3b(astronaut.rowRange(220, 512)), cv::Mat3b(1, 1, cv::Vec3b()),
        cv::Mat3b(1, 40000, cv::Vec3b(9, 9, 9))}) {
    EXPECT_TRUE(fails_with([&] { largest_face(picture); }, Fault::kNoFace, {"by hand"}));
  }
}

TEST(Faces, GetLandmarksAtPlacedEyesOnlyIfAFaceIsThere) {
  const cv::Mat3b astronaut = read_picture(astronaut_file());
  EXPECT_EQ(face_at(astronaut, kAstronautEyes).landmarks.size(), kLandmarks);
  EXPECT_TRUE(face_at(astronaut, {{200, 350}, {245, 350}}).landmarks.empty());
}

TEST(Faces, AreExactlyTheSameOnAnyNumberOfThreads) {
  const cv::Mat3b picture = read_picture(hopper_file());
  set_threads(1);
  const Face alone = largest_face(picture);
  const cv::Mat1f mask = segment(picture.rowRange(0, 256)).alpha;
  set_threads(0);
  EXPECT_EQ(largest_face(picture).landmarks, alone.landmarks);
  parallel_for(4, [&](int /*call*/) {
    EXPECT_EQ(largest_face(picture).landmarks, alone.landmarks);
    EXPECT_EQ(mean_difference(segment(picture.rowRange(0, 256)).alpha, mask), 0);
  });
}

TEST(Faces, ASecondPersonAtASixthOfTheSizeIsFoundOnce) {
  const cv::Mat3b first = resized(read_picture(hopper_file()), {1024, 1200});
  const double scale = 2 * 84.0 / 6 / eye_distance(kAstronautEyes);
  const cv::Mat3b second = resized(read_picture(astronaut_file()), scaled({512, 512}, scale));
  cv::RNG random(1);
  for (int round = 0; round < 5; ++round) {
    cv::Mat3b both(1200, 1800, cv::Vec3b(90, 120, 70));
    first.copyTo(both.colRange(0, first.cols));
    const cv::Point corner{random.uniform(1024, 1800 - second.cols),
                           random.uniform(0, 1200 - second.rows)};
    second.copyTo(both({corner, second.size()}));
    EXPECT_EQ(find_faces(both).size(), 2) << corner;
  }
}

TEST(Faces, InTheReportedFilesAreEachFoundOnce) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const auto& [name, count] : {std::pair{"faults/near-and-far.jpg", 2},
                                    {"faults/face40px.jpg", 1},
                                    {"faults/phantom-face.jpg", 1},
                                    {"portraits/candid/woman-with-dog-full-length.jpg", 1}}) {
    EXPECT_EQ(find_faces(read_picture(shared_data(name))).size(), count) << name;
  }
}

void expect_marked_eyes(const std::string& listing, const std::string& folder, size_t count) {
  std::vector<std::string> lines;
  std::ifstream file(shared_data(listing));
  for (std::string line; file >> line;) lines.push_back(line);
  ASSERT_EQ(lines.size(), count + 1);
  std::vector<double> errors(count);
  parallel_for(static_cast<int>(count), [&](int i) {
    const std::string& line = lines[i + 1];
    const size_t comma = line.find(',');
    const Face face = largest_face(read_picture(shared_data(folder) / line.substr(0, comma)));
    errors[i] = error(face.eyes, *parse_eyes(line.substr(comma + 1)));
  });
  std::ranges::sort(errors);
  EXPECT_LE(errors[count / 2], 0.05);
  EXPECT_LE(errors.back(), 0.12);
}

TEST(Faces, HaveTheirEyesWherePublishedForScansAndPortraits) {
  SKIP_WITHOUT_SHARED_DATA();
  expect_marked_eyes("cuhk-scans-eyes.csv", "cuhk-scans", 88);
  expect_marked_eyes("portraits/london-eyes.csv", "portraits/london", 102);
}

TEST(Faces, AreFoundInGroupsDownToFifteenPixels) {
  SKIP_WITHOUT_SHARED_DATA();
  const auto count = [](const char* name) {
    return find_faces(read_picture(shared_data("portraits/groups") / name)).size();
  };
  EXPECT_EQ(count("pilots.jpg"), 3);
  EXPECT_EQ(count("montage6.jpg"), 6);
  const size_t solvay = count("solvay.jpg");  // 24 people, some in profile or hidden
  EXPECT_GE(solvay, 16);
  EXPECT_LE(solvay, 24);
}

}  // namespace
}  // namespace facesketch
