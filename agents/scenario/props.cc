// Reads the shapes of goods and tools.

#include <algorithm>
#include <cmath>
#include <numbers>

#include "absl/strings/str_cat.h"
#include "agents/scenario/appearances.h"
#include "agents/space/messages.h"

namespace agora::agents {
namespace {

constexpr int kMostPieces = 32;
constexpr uint32_t kPlainWood = 0x9a7b55;

// One of its copies, which stands at the origin.
v1::Piece ReadPiece(const TomlValue& part, const Palette& palette,
                    uint32_t colour) {
  // In the order of v1::Form.
  constexpr absl::string_view kForms[] = {"box",  "cylinder", "sphere",
                                          "ramp", "roof",     "ring"};
  v1::Piece piece;
  piece.set_form(static_cast<v1::Form>(
      v1::FORM_BOX +
      (part["shape"].exists() ? part["shape"].Choice(kForms) : 0)));
  ToMessage(ReadSize(part["size"]), piece.mutable_size());
  piece.set_heading_radians(ReadFacing(part["facing"]));
  piece.set_tilt_radians(part["tilt"].NumberOr(0, {-180, 180}) *
                         std::numbers::pi / 180);
  piece.set_colour(palette.Read(part["colour"], colour));
  if (piece.form() == v1::FORM_BOX || piece.form() == v1::FORM_CYLINDER) {
    piece.set_taper(part["taper"].NumberOr(0, {-1, 1}));
    piece.set_hollow(part["hollow"].NumberOr(0, {0, 0.95}));
  }
  return piece;
}

void AddPieces(const TomlValue& part, v1::Piece piece, v1::Prop& prop) {
  const Vec3 at = part["at"].exists() ? ReadPoint(part["at"]) : Vec3{};
  const int count = part["count"].IntegerOr(1, {1, kMostPieces});
  const Vec3 every =
      count > 1 || part["every"].exists() ? ReadPoint(part["every"]) : Vec3{};
  // It leans from its foot.
  const double tilt = piece.tilt_radians();
  const Vec3 up =
      Turned({std::sin(tilt), 0, std::cos(tilt)}, piece.heading_radians());
  for (int copy = 0; copy < count; ++copy) {
    if (prop.pieces_size() == kMostPieces) {
      return part.Fail(absl::StrCat("expected at most ", kMostPieces,
                                    " prims in a good or a tool"));
    }
    ToMessage(at + (every * copy) + (up * (piece.size().z() / 2)),
              piece.mutable_centre());
    *prop.add_pieces() = piece;
  }
}

double HeightOf(const v1::Prop& prop) {
  double top = 0;
  for (const v1::Piece& piece : prop.pieces()) {
    const double tilt = piece.tilt_radians();
    const double tall = std::abs(piece.size().z() * std::cos(tilt)) +
                        std::abs(piece.size().x() * std::sin(tilt));
    top = std::max(top, piece.centre().z() + (tall / 2));
  }
  return top;
}

}  // namespace

std::optional<v1::Prop> ReadProp(const TomlValue& table,
                                 const Palette& palette) {
  const std::vector<TomlValue> parts = table["parts"].Items();
  if (parts.empty()) {
    for (const char* key : {"colour", "grip", "hangs"}) {
      if (!table[key].exists()) continue;
      table[key].Fail(absl::StrCat("expected `parts` beside `", key, "`"));
    }
    return std::nullopt;
  }
  v1::Prop prop;
  const uint32_t colour = palette.Read(table["colour"], kPlainWood);
  for (const TomlValue& part : parts) {
    AddPieces(part, ReadPiece(part, palette, colour), prop);
  }
  const bool hangs = table["hangs"].BoolOr(false);
  prop.mutable_handhold()->set_hangs(hangs);
  ToMessage(table["grip"].exists()
                ? ReadPoint(table["grip"])
                : Vec3{0, 0, HeightOf(prop) * (hangs ? 1 : 0.5)},
            prop.mutable_handhold()->mutable_point());
  return prop;
}

}  // namespace agora::agents
