-- Buckminsterfullerene, C60, from a table of atoms in ångströms: a truncated icosahedron whose bonds are
-- 1.46 long around its pentagons and 1.40 between them.
local radius = param("atom_radius", 0.4, { min = 0.2, max = 1 })
local blend = param("blend", 0.12, { min = 0, max = 0.4 })

local carbon = { color = "#2456c8", roughness = 0.35, clearcoat = 1 }
local single = { color = "#eef0f4", roughness = 0.3 }
local double = { color = "#ffa020", roughness = 0.3 }

local centres, atoms, bonds = {}, {}, {}
for i, row in ipairs(read_csv "molecule.csv") do
  centres[i] = vec3(row.x, row.y, row.z)
  atoms[i] = sphere { name = row.element .. i, radius = radius, position = centres[i], material = carbon }
  -- Atoms that are close enough are bonded.
  for j = 1, i - 1 do
    local length = (centres[i] - centres[j]):length()
    if length < 1.6 then
      table.insert(bonds, capsule { from = centres[i], to = centres[j], radius = 0.13, material = length < 1.43 and double or single })
    end
  end
end

return {
  camera = { position = { 0, 9, 20 }, target = { 1.3, -0.4, 0 }, fov = 26, aperture = 0.25, focus = 19.3 },
  objects = {
    union { union(atoms), union(bonds), smooth = blend, rotation = { 12, 20, 0 } },
    plane { position = { 0, -3.55 - radius, 0 }, material = { color = "#d9dde6", roughness = 0.7 } },
  },
  lights = { sun { direction = { -1.3, 1.5, 0.7 }, color = "#fff3e0", intensity = 0.9, angle = 6 } },
  environment = { sky = "#d5e0f7", ground = "#808080", intensity = 0.65 },
}
