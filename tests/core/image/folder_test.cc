// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/image/folder.h"

#include "tests/support/support.h"

namespace facesketch {
namespace {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;

Names names_of(const FoundPictures& found) {
  Names names;
  for (const FoundPicture& picture : found.pictures) names.push_back(picture.relative);
  return names;
}

TEST(Folder, PicturesAreListedByNameWhateverTheyAreCalled) {
  const ScratchFolder folder;
  const Names names = {"-a.png",      "=1+1.webp", "A.JPG", "b, \"c\" 'd'.jpeg",
                       "caf\xe9.bmp", "sub/x.TIF", "é.png", "李.jpg"};
  folder.touch(names);
  Names sorted = names;
  std::ranges::sort(sorted);
  EXPECT_EQ(names_of(find_pictures({folder.path()})), sorted);
}

TEST(Folder, ClutterIsPassedOver) {
  const ScratchFolder folder;
  folder.touch({"a.jpg", "Thumbs.db", ".DS_Store", "._a.jpg", "notes.txt", "a.jpg.xmp",
                "a.png.Q3ZT41", ".thumbnails/a.png", "__MACOSX/a.jpg", "@eaDir/a.jpg/small.jpg"});
  const FoundPictures found = find_pictures({folder.path()});
  EXPECT_EQ(names_of(found), Names{"a.jpg"});
  EXPECT_TRUE(found.left_out.empty());
}

TEST(Folder, BinsAndSnapshotsArePassedOverUnlessTheyAreNamed) {
  const ScratchFolder folder;
  folder.touch({"a.jpg", "#recycle/b.jpg", "case/@Recycle/b.jpg", "#snapshot/May/b.jpg",
                ".Trash-1000/files/b.jpg", "$Recycle.Bin/b.jpg", "@Recently-Snapshot/b.jpg",
                "~snapshot/b.jpg", "recycle/c.jpg"});
  EXPECT_EQ(names_of(find_pictures({folder.path()})), (Names{"a.jpg", "recycle/c.jpg"}));
  EXPECT_EQ(names_of(find_pictures({folder / "#recycle"})), Names{"b.jpg"});
}

TEST(Folder, LinksAreFollowedButLoopsAreNot) {
  const ScratchFolder folder;
  folder.touch({"in/a.jpg", "elsewhere/b.jpg", "private.jpg"});
  fs::create_directory_symlink("../elsewhere", folder / "in/more");
  fs::create_directory_symlink("../in", folder / "elsewhere/back");
  fs::create_directory_symlink(".", folder / "in/self");
  fs::create_directory_symlink("..", folder / "in/up");
  fs::create_symlink("knot.jpg", folder / "in/knot.jpg");
  const FoundPictures found = find_pictures({folder / "in"});
  EXPECT_EQ(names_of(found), (Names{"a.jpg", "more/b.jpg"}));
  EXPECT_TRUE(found.left_out.empty());
}

TEST(Folder, AFileNamedTwiceIsListedOnce) {
  const ScratchFolder folder;
  folder.touch({"a.jpg", "b.jpg"});
  EXPECT_EQ(names_of(find_pictures({folder / "b.jpg", folder.path(), folder / "./a.jpg"})),
            (Names{"b.jpg", "a.jpg"}));
}

TEST(Folder, TheExceptedSubfolderIsPassedOver) {
  const ScratchFolder folder;
  folder.touch({"a.jpg", "out/a.png"});
  EXPECT_EQ(names_of(find_pictures({folder.path()}, folder / "out")), Names{"a.jpg"});
}

TEST(Folder, AMissingInputIsLeftOutWithItsCause) {
  const ScratchFolder folder;
  const FoundPictures found = find_pictures({folder / "gone", hopper_file()});
  EXPECT_EQ(found.pictures.size(), 1U);
  ASSERT_EQ(found.left_out.size(), 1U);
  EXPECT_TRUE(mentions(found.left_out[0].reason, {"gone", "No such file"}));
}

TEST(Folder, NestingPastTheLimitIsReported) {
  const ScratchFolder folder;
  fs::path deepest;
  for (int i = 0; i < kMaxFolderDepth; ++i) deepest /= "d";
  folder.touch({deepest / "a.jpg", deepest / "d/b.jpg"});
  const FoundPictures found = find_pictures({folder.path()});
  EXPECT_EQ(names_of(found), Names{deepest / "a.jpg"});
  ASSERT_EQ(found.left_out.size(), 1U);
  EXPECT_TRUE(mentions(found.left_out[0].reason, {"too deep", "32"}));
}

TEST(Folder, EveryKindOfPictureIsListedOrNamed) {
  const ScratchFolder folder;
  const Names read = {"a.HEIC", "b.HIF", "c.avif", "d.mpo", "e.pbm", "f.jp2"};
  folder.touch(read);
  folder.touch({"g.xcf", "h.CR3"});
  const FoundPictures found = find_pictures({folder.path()});
  EXPECT_EQ(names_of(found), read);
  EXPECT_TRUE(found.left_out.empty());
  ASSERT_EQ(found.passed_over.size(), 2U);
  EXPECT_TRUE(mentions(found.passed_over[0].reason, {"g.xcf", "Export it"}));
}

}  // namespace
}  // namespace facesketch
