#include "app/jobs/fingerprint.hpp"

#include "app/formats/picture_file.hpp"
#include "tests/system/scratch.hpp"

namespace isomarch {
namespace {

using Fingerprints = ScratchTest;

TEST_F(Fingerprints, SurviveInAPictureFileWithAnyNames) {
  const Fingerprint made{{{"-D a \"b\"", "c\nend\\"}}, {{"é.csv", "1"}}, {{"d/e f", "2"}}};
  for (const std::string name : {"a.png", "a.exr"}) {
    Canvas canvas({3, 4}, {{1, 1}, {2, 2}}, name == "a.exr" ? std::vector{Layer::Color} : std::vector<Layer>());
    write_picture(canvas, name);
    EXPECT_FALSE(read_fingerprint(name));
    canvas.fingerprint = made.to_text();
    write_picture(canvas, name);
    const Fingerprint found = read_fingerprint(name).value();
    EXPECT_EQ(std::tie(found.fields, found.files, found.frame_files),
              std::tie(made.fields, made.files, made.frame_files));
    EXPECT_TRUE(read_picture(name).region() == canvas.region());
  }
}

}  // namespace
}  // namespace isomarch
