---@meta
-- Generated from the schema in scene/ by scene/write/lua_definitions.cpp. For editors; scenes do not load it.

---@alias isomarch.Vector vec3|number[]
---@alias isomarch.Color number|string|isomarch.Vector

---@class vec3
---@field x number
---@field y number
---@field z number
---@operator add(isomarch.Vector|number): vec3
---@operator sub(isomarch.Vector|number): vec3
---@operator mul(isomarch.Vector|number): vec3
---@operator div(isomarch.Vector|number): vec3
---@operator unm: vec3
---@field length fun(self: vec3): number
---@field normalize fun(self: vec3): vec3
---@field dot fun(self: vec3, other: isomarch.Vector): number
---@field cross fun(self: vec3, other: isomarch.Vector): vec3
---@field rotate fun(self: vec3, x: number|isomarch.Vector, y?: number, z?: number): vec3

---Three numbers, one for all axes, a list of three, or "#rrggbb" as a linear colour.
---@param x? isomarch.Color
---@param y? number
---@param z? number
---@return vec3
function vec3(x, y, z) end

---From `a` at 0 to `b` at 1.
---@param a isomarch.Color
---@param b isomarch.Color
---@param t number
---@return vec3
---@overload fun(a: number, b: number, t: number): number
function mix(a, b, t) end

---Eases from 0 at `from` to 1 at `to`.
---@param from number
---@param to number
---@param x number
---@return number
function smoothstep(from, to, x) end

---The point at `t`, from 0 to 1, on a smooth curve through `points`.
---@param points isomarch.Vector[]
---@param t number
---@param closed? boolean
---@return vec3
---@overload fun(points: number[], t: number, closed?: boolean): number
function spline(points, t, closed) end

---A control in the viewer, and `-D name=value` on the command line.
---@generic T
---@param name string
---@param default T A number, a boolean or a colour.
---@param range? { min?: number, max?: number, step?: number }
---@return T
function param(name, default, range) end

---The rows of a file in the scene's folder, keyed by the header's names.
---@param path string
---@param options? { header?: boolean, separator?: string, decimal?: "."|"," }
---@return table[]
function read_csv(path, options) end

---The data of a file in the scene's folder.
---@param path string
---@return any
function read_json(path) end

---In seconds.
---@type number
time = 0

noise = {}

---@class isomarch.Noise
---@operator add(isomarch.Noise|number): isomarch.Noise
---@operator sub(isomarch.Noise|number): isomarch.Noise
---@operator mul(isomarch.Noise|number): isomarch.Noise
---@operator div(isomarch.Noise|number): isomarch.Noise
---@operator unm: isomarch.Noise

---@class isomarch.Light
---@class isomarch.Pattern

---A solid node or a 2D profile.
---@class isomarch.Shape
---@operator add(isomarch.Shape): isomarch.Shape
---@operator sub(isomarch.Shape): isomarch.Shape
---@operator band(isomarch.Shape): isomarch.Shape
---@field translate fun(self: isomarch.Shape, x: number|isomarch.Vector, y?: number, z?: number): isomarch.Shape
---@field rotate fun(self: isomarch.Shape, x: number|isomarch.Vector, y?: number, z?: number): isomarch.Shape
---@field scale fun(self: isomarch.Shape, x: number|isomarch.Vector, y?: number, z?: number): isomarch.Shape
---@field material fun(self: isomarch.Shape, material: string|isomarch.Material): isomarch.Shape
local Shape = {}

---@class isomarch.node_keys
---@field name? string Shown when the object is clicked.
---@field material? string|isomarch.Material A material or the name of one; by default the parent's.
---@field scale? number|isomarch.Vector Applied first; may be negative. Default: 1.
---@field rotation? isomarch.Vector Degrees about fixed X, then Y, then Z. Default: [0, 0, 0].
---@field position? isomarch.Vector Applied last. Default: [0, 0, 0].
---@field matrix? (number[])[] Rows, local to parent, in place of the three above.

---@class isomarch.node.box: isomarch.node_keys
---@field size? number|isomarch.Vector Full extents. Default: 1.
---@field round? number The radius of every edge. Default: 0.
---@field corner? number The radius of the four upright edges; at least `round`, its default.

---A box. Rounding keeps the size.
---@param keys? isomarch.node.box
---@return isomarch.Shape
function box(keys) end

---@class isomarch.node.capsule: isomarch.node_keys
---@field from isomarch.Vector The centre of one end.
---@field to isomarch.Vector The centre of the other.
---@field radius? number At `from`. Default: 0.25.
---@field to_radius? number At `to`; by default `radius`.

---A rod with round ends.
---@param keys? isomarch.node.capsule
---@return isomarch.Shape
function capsule(keys) end

---@class isomarch.node.cone: isomarch.node_keys
---@field radius? number At the bottom. Default: 1.
---@field top_radius? number At the top. Default: 0.
---@field height? number From bottom to top. Default: 1.
---@field axis? "x"|"y"|"z" Takes the place of Y. Default: "y".
---@field from? isomarch.Vector The centre of the bottom; with `to`, in place of `height` and `axis`.
---@field to? isomarch.Vector The centre of the top.

---A cone along Y, which may be cut short.
---@param keys? isomarch.node.cone
---@return isomarch.Shape
function cone(keys) end

---@class isomarch.node.cylinder: isomarch.node_keys
---@field radius? number Of its ends. Default: 1.
---@field height? number Its full length. Default: 1.
---@field round? number The radius of its rims. Default: 0.
---@field axis? "x"|"y"|"z" Takes the place of Y. Default: "y".
---@field from? isomarch.Vector The centre of one end; with `to`, in place of `height` and `axis`.
---@field to? isomarch.Vector The centre of the other.

---A cylinder along Y.
---@param keys? isomarch.node.cylinder
---@return isomarch.Shape
function cylinder(keys) end

---@class isomarch.node.ellipsoid: isomarch.node_keys
---@field radii? number|isomarch.Vector Along each axis. Default: [1, 0.5, 0.75].

---A stretched ball. Unlike a scaled sphere it has a true distance, so shells and blends stay even.
---@param keys? isomarch.node.ellipsoid
---@return isomarch.Shape
function ellipsoid(keys) end

---@class isomarch.node.gyroid: isomarch.node_keys
---@field period? number After this it repeats. Default: 1.
---@field thickness? number Of the wall, on average. Default: 0.1.

---Schoen's gyroid as a wall without end. Intersect it with a shape to make a lattice.
---@param keys? isomarch.node.gyroid
---@return isomarch.Shape
function gyroid(keys) end

---@class isomarch.node.julia: isomarch.node_keys
---@field iterations? number More gives finer detail; by default 11, and more in a close view.
---@field c? number[] The constant, real part first. Default: [-0.2, 0.6, 0.2, 0.2].

---A quaternion Julia set, about 1.5 in radius.
---@param keys? isomarch.node.julia
---@return isomarch.Shape
function julia(keys) end

---@class isomarch.node.mandelbox: isomarch.node_keys
---@field iterations? number More gives finer detail; by default 12, and more in a close view.
---@field fold_scale? number Multiplies each fold; at least 1.1 from zero. Default: -1.8.

---The Mandelbox: 4 wide where `fold_scale` is negative, else 4 (s + 1) / (s - 1).
---@param keys? isomarch.node.mandelbox
---@return isomarch.Shape
function mandelbox(keys) end

---@class isomarch.node.mandelbulb: isomarch.node_keys
---@field iterations? number More gives finer detail; by default 8, and more in a close view.
---@field power? number Its symmetry. Default: 8.

---The Mandelbulb, about 1.1 in radius.
---@param keys? isomarch.node.mandelbulb
---@return isomarch.Shape
function mandelbulb(keys) end

---@class isomarch.node.menger: isomarch.node_keys
---@field iterations? number Levels of holes; by default 4, and one more for each threefold zoom.
---@field size? number The side of the cube. Default: 1.

---The Menger sponge.
---@param keys? isomarch.node.menger
---@return isomarch.Shape
function menger(keys) end

---@class isomarch.node.plane: isomarch.node_keys
---@field normal? isomarch.Vector Points out of the solid; by default up.

---Everything behind a plane through the origin.
---@param keys? isomarch.node.plane
---@return isomarch.Shape
function plane(keys) end

---@class isomarch.node.prism: isomarch.node_keys
---@field sides? number Of its ends. Default: 6.
---@field radius? number To a corner. Default: 1.
---@field height? number Its full length. Default: 1.
---@field round? number The radius of every edge. Default: 0.
---@field axis? "x"|"y"|"z" Takes the place of Y. Default: "y".

---A regular prism along Y, with a corner towards +X, or towards +Y if its axis is X.
---@param keys? isomarch.node.prism
---@return isomarch.Shape
function prism(keys) end

---@class isomarch.node.sphere: isomarch.node_keys
---@field radius? number Of the ball. Default: 1.

---A ball.
---@param keys? isomarch.node.sphere
---@return isomarch.Shape
function sphere(keys) end

---@class isomarch.node.torus: isomarch.node_keys
---@field radius? number To the centre of the tube. Default: 1.
---@field tube? number The tube's radius. Default: 0.25.
---@field axis? "x"|"y"|"z" Takes the place of Y. Default: "y".

---A ring about Y.
---@param keys? isomarch.node.torus
---@return isomarch.Shape
function torus(keys) end

---@class isomarch.node.array: isomarch.node_keys
---@field children? (isomarch.Shape|table|false)[] What it acts on. Default: [].
---@field count? number|isomarch.Vector Copies along each axis. Default: [2, 1, 1].
---@field spacing? number|isomarch.Vector From one copy to the next. Default: 1.

---Copies on a grid, centred on the origin.
---@param keys? isomarch.node.array
---@return isomarch.Shape
function array(keys) end

---Copies on a grid, centred on the origin.
---@param keys? isomarch.node.array
---@return isomarch.Shape
function Shape:array(keys) end

---@class isomarch.node.bend: isomarch.node_keys
---@field children? (isomarch.Shape|table|false)[] What it acts on. Default: [].
---@field radius? number Of the circle; a negative one bends down. Default: 1.

---Wraps the X axis on a circle about (0, radius, 0).
---@param keys? isomarch.node.bend
---@return isomarch.Shape
function bend(keys) end

---Wraps the X axis on a circle about (0, radius, 0).
---@param keys? isomarch.node.bend
---@return isomarch.Shape
function Shape:bend(keys) end

---@class isomarch.node.deform: isomarch.node_keys
---@field children? (isomarch.Shape|table|false)[] What it acts on. Default: [].
---@field code? string The GLSL itself; or give `file`.
---@field file? string A file of GLSL.
---@field entry? string The name of the function, which takes a `vec3`. Default: "deform".
---@field values? table<string, number|boolean|(number|boolean|(number|boolean)[])[]> For the `uniform`s of these names: a number, or a list for a vector, matrix or array.
---@field size? number|isomarch.Vector Of the box that it is cut to. Default: 2.

---Shows at each point p what the children have at `deform(p)`, a function in GLSL.
---@param keys? isomarch.node.deform
---@return isomarch.Shape
function deform(keys) end

---Shows at each point p what the children have at `deform(p)`, a function in GLSL.
---@param keys? isomarch.node.deform
---@return isomarch.Shape
function Shape:deform(keys) end

---@class isomarch.node.difference: isomarch.node_keys
---@field children? (isomarch.Shape|table|false)[] What it acts on. Default: [].
---@field smooth? number Rounds the joint where values differ by less than this. Default: 0.
---@field chamfer? number Bevels the joint instead. Default: 0.

---The first child less all the others.
---@param keys? isomarch.node.difference|isomarch.profile.difference
---@return isomarch.Shape
function difference(keys) end

---The first child less all the others.
---@param keys? isomarch.node.difference|isomarch.profile.difference
---@return isomarch.Shape
function Shape:difference(keys) end

---@class isomarch.node.displace: isomarch.node_keys
---@field children? (isomarch.Shape|table|false)[] What it acts on. Default: [].
---@field amount? number How far a noise of 1 moves it. Default: 0.1.
---@field noise isomarch.Noise|number Evaluated in this node's frame.

---Moves the surface out by amount × noise.
---@param keys? isomarch.node.displace
---@return isomarch.Shape
function displace(keys) end

---Moves the surface out by amount × noise.
---@param keys? isomarch.node.displace
---@return isomarch.Shape
function Shape:displace(keys) end

---@class isomarch.node.extrude: isomarch.node_keys
---@field profile? isomarch.Shape The outline.
---@field depth? number It spans ±depth/2. Default: 1.
---@field round? number The radius of the front and back rims. Default: 0.

---A 2D profile, drawn in XY, made thick along Z.
---@param keys? isomarch.node.extrude
---@return isomarch.Shape
function extrude(keys) end

---A 2D profile, drawn in XY, made thick along Z.
---@param keys? isomarch.node.extrude
---@return isomarch.Shape
function Shape:extrude(keys) end

---@class isomarch.node.formula: isomarch.node_keys
---@field expression string In `x`, `y` and `z`, with `+ - * / ^`, `pi`, `sin cos tan asin acos atan atan2 tanh` (radians) and `sqrt exp log abs sign floor fract mod min max clamp mix hypot`.
---@field size? number|isomarch.Vector Of the box that it is cut to. Default: 2.
---@field values? table<string, number> Further names for the expression, with their numbers.

---Solid where an expression is negative. It need not be a distance; where it is undefined, there is nothing.
---@param keys? isomarch.node.formula
---@return isomarch.Shape
function formula(keys) end

---@class isomarch.node.intersection: isomarch.node_keys
---@field children? (isomarch.Shape|table|false)[] What it acts on. Default: [].
---@field smooth? number Rounds the joint where values differ by less than this. Default: 0.
---@field chamfer? number Bevels the joint instead. Default: 0.

---What its children have in common.
---@param keys? isomarch.node.intersection|isomarch.profile.intersection
---@return isomarch.Shape
function intersection(keys) end

---What its children have in common.
---@param keys? isomarch.node.intersection|isomarch.profile.intersection
---@return isomarch.Shape
function Shape:intersection(keys) end

---@class isomarch.node.mirror: isomarch.node_keys
---@field children? (isomarch.Shape|table|false)[] What it acts on. Default: [].
---@field axes? "x"|"y"|"z"|"xy"|"xz"|"yz"|"xyz"|"yx"|"zx"|"zy"|"xzy"|"yxz"|"yzx"|"zxy"|"zyx" The axes that are reversed; each doubles the copies. Default: "x".

---The children and their mirror images.
---@param keys? isomarch.node.mirror|isomarch.profile.mirror
---@return isomarch.Shape
function mirror(keys) end

---The children and their mirror images.
---@param keys? isomarch.node.mirror|isomarch.profile.mirror
---@return isomarch.Shape
function Shape:mirror(keys) end

---@class isomarch.node.morph: isomarch.node_keys
---@field children? (isomarch.Shape|table|false)[] What it is at 0, and what at 1.
---@field amount? number|isomarch.Noise The share of the second child. A noise is evaluated in this node's frame, and kept from 0 to 1. Default: 0.5.

---A shape between two: its value is theirs, mixed.
---@param keys? isomarch.node.morph
---@return isomarch.Shape
function morph(keys) end

---A shape between two: its value is theirs, mixed.
---@param keys? isomarch.node.morph
---@return isomarch.Shape
function Shape:morph(keys) end

---@class isomarch.node.offset: isomarch.node_keys
---@field children? (isomarch.Shape|table|false)[] What it acts on. Default: [].
---@field distance? number How far; a negative one shrinks. Default: 0.1.

---Grows its children.
---@param keys? isomarch.node.offset|isomarch.profile.offset
---@return isomarch.Shape
function offset(keys) end

---Grows its children.
---@param keys? isomarch.node.offset|isomarch.profile.offset
---@return isomarch.Shape
function Shape:offset(keys) end

---@class isomarch.node.paint: isomarch.node_keys
---@field children? (isomarch.Shape|table|false)[] What it acts on. Default: [].
---@field region isomarch.Shape Where the paint goes.
---@field smooth? number The width over which it fades. Default: 0.

---Gives its `material` to the part of its children that lies inside a region.
---@param keys? isomarch.node.paint
---@return isomarch.Shape
function paint(keys) end

---Gives its `material` to the part of its children that lies inside a region.
---@param keys? isomarch.node.paint
---@return isomarch.Shape
function Shape:paint(keys) end

---@class isomarch.node.radial: isomarch.node_keys
---@field children? (isomarch.Shape|table|false)[] What it acts on. Default: [].
---@field count? number Copies in the full circle. Default: 6.
---@field axis? "x"|"y"|"z" Takes the place of Y. Default: "y".

---Copies turned about Y.
---@param keys? isomarch.node.radial|isomarch.profile.radial
---@return isomarch.Shape
function radial(keys) end

---Copies turned about Y.
---@param keys? isomarch.node.radial|isomarch.profile.radial
---@return isomarch.Shape
function Shape:radial(keys) end

---@class isomarch.node.revolve: isomarch.node_keys
---@field profile? isomarch.Shape The outline; x is the distance from the axis.
---@field axis? "x"|"y"|"z" Takes the place of Y. Default: "y".

---A 2D profile, drawn in XY, turned about Y.
---@param keys? isomarch.node.revolve
---@return isomarch.Shape
function revolve(keys) end

---A 2D profile, drawn in XY, turned about Y.
---@param keys? isomarch.node.revolve
---@return isomarch.Shape
function Shape:revolve(keys) end

---@class isomarch.node.shader: isomarch.node_keys
---@field code? string The GLSL itself; or give `file`.
---@field file? string A file of GLSL.
---@field entry? string The name of the function, which takes a `vec3`. Default: "map".
---@field values? table<string, number|boolean|(number|boolean|(number|boolean)[])[]> For the `uniform`s of these names: a number, or a list for a vector, matrix or array.
---@field size? number|isomarch.Vector Of the box that it is cut to. Default: 2.
---@field fractal? boolean The function estimates a distance, and may never be negative: the surface lies where it falls below what a pixel resolves. Default: false.

---Solid where a function in GLSL is negative. It need not be a distance, nor continuous. If it returns a vector, x is the value and y the trap.
---@param keys? isomarch.node.shader
---@return isomarch.Shape
function shader(keys) end

---@class isomarch.node.shell: isomarch.node_keys
---@field children? (isomarch.Shape|table|false)[] What it acts on. Default: [].
---@field thickness? number Of the wall. Default: 0.05.

---A wall centred on the surface of its children.
---@param keys? isomarch.node.shell|isomarch.profile.shell
---@return isomarch.Shape
function shell(keys) end

---A wall centred on the surface of its children.
---@param keys? isomarch.node.shell|isomarch.profile.shell
---@return isomarch.Shape
function Shape:shell(keys) end

---@class isomarch.node.tile: isomarch.node_keys
---@field children? (isomarch.Shape|table|false)[] What it acts on. Default: [].
---@field spacing? number|isomarch.Vector From one copy to the next; 0 makes none. Default: [2, 0, 2].

---Copies without end. The children may span up to four spacings; an endless child is cut to one period.
---@param keys? isomarch.node.tile
---@return isomarch.Shape
function tile(keys) end

---Copies without end. The children may span up to four spacings; an endless child is cut to one period.
---@param keys? isomarch.node.tile
---@return isomarch.Shape
function Shape:tile(keys) end

---@class isomarch.node.tube: isomarch.node_keys
---@field points (isomarch.Vector)[] It passes through each.
---@field radius? number|number[] One, or one for each point. Default: 0.1.
---@field closed? boolean Joins the last point to the first. Default: false.

---A smooth curve with thickness.
---@param keys? isomarch.node.tube
---@return isomarch.Shape
function tube(keys) end

---@class isomarch.node.twist: isomarch.node_keys
---@field children? (isomarch.Shape|table|false)[] What it acts on. Default: [].
---@field rate? number Degrees for each unit of height. Default: 90.
---@field axis? "x"|"y"|"z" Takes the place of Y. Default: "y".

---Turns each slice about Y.
---@param keys? isomarch.node.twist
---@return isomarch.Shape
function twist(keys) end

---Turns each slice about Y.
---@param keys? isomarch.node.twist
---@return isomarch.Shape
function Shape:twist(keys) end

---@class isomarch.node.union: isomarch.node_keys
---@field children? (isomarch.Shape|table|false)[] What it acts on. Default: [].
---@field smooth? number Rounds the joint where values differ by less than this. Default: 0.
---@field chamfer? number Bevels the joint instead. Default: 0.

---All of its children.
---@param keys? isomarch.node.union|isomarch.profile.union
---@return isomarch.Shape
function union(keys) end

---All of its children.
---@param keys? isomarch.node.union|isomarch.profile.union
---@return isomarch.Shape
function Shape:union(keys) end

---@class isomarch.profile_keys
---@field rotation? number Degrees about Z. Default: 0.
---@field position? number[] Applied last. Default: [0, 0].

---@class isomarch.profile.circle: isomarch.profile_keys
---@field radius? number Of the disc. Default: 1.

---A disc.
---@param keys? isomarch.profile.circle
---@return isomarch.Shape
function circle(keys) end

---@class isomarch.profile.polygon: isomarch.profile_keys
---@field points (number[])[] The corners.

---An outline that closes itself and fills even-odd.
---@param keys? isomarch.profile.polygon
---@return isomarch.Shape
function polygon(keys) end

---@class isomarch.profile.rectangle: isomarch.profile_keys
---@field size? number|number[] Full extents. Default: 1.
---@field round? number The radius of the corners. Default: 0.

---A rectangle.
---@param keys? isomarch.profile.rectangle
---@return isomarch.Shape
function rectangle(keys) end

---@class isomarch.profile.difference: isomarch.profile_keys
---@field children? (isomarch.Shape|table|false)[] What it acts on. Default: [].
---@field smooth? number Rounds the joint where values differ by less than this. Default: 0.
---@field chamfer? number Bevels the joint instead. Default: 0.

---@class isomarch.profile.intersection: isomarch.profile_keys
---@field children? (isomarch.Shape|table|false)[] What it acts on. Default: [].
---@field smooth? number Rounds the joint where values differ by less than this. Default: 0.
---@field chamfer? number Bevels the joint instead. Default: 0.

---@class isomarch.profile.mirror: isomarch.profile_keys
---@field children? (isomarch.Shape|table|false)[] What it acts on. Default: [].
---@field axes? "x"|"y"|"xy"|"yx" The axes that are reversed; each doubles the copies. Default: "x".

---@class isomarch.profile.offset: isomarch.profile_keys
---@field children? (isomarch.Shape|table|false)[] What it acts on. Default: [].
---@field distance? number How far; a negative one shrinks. Default: 0.1.

---@class isomarch.profile.radial: isomarch.profile_keys
---@field children? (isomarch.Shape|table|false)[] What it acts on. Default: [].
---@field count? number Copies in the full circle. Default: 6.

---@class isomarch.profile.shell: isomarch.profile_keys
---@field children? (isomarch.Shape|table|false)[] What it acts on. Default: [].
---@field thickness? number Of the wall. Default: 0.05.

---@class isomarch.profile.union: isomarch.profile_keys
---@field children? (isomarch.Shape|table|false)[] What it acts on. Default: [].
---@field smooth? number Rounds the joint where values differ by less than this. Default: 0.
---@field chamfer? number Bevels the joint instead. Default: 0.

---@class isomarch.noise.perlin
---@field frequency? number Features for each unit of length. Default: 1.
---@field lacunarity? number How much finer each octave is than the last. Default: 2.
---@field persistence? number How much weaker each octave is. Default: 0.5.
---@field octaves? number Layers of detail. Default: 6.
---@field seed? number Picks another random pattern. Default: 0.

---Octaves of gradient noise; each lies within about ±1.
---@param keys? isomarch.noise.perlin
---@return isomarch.Noise
function noise.perlin(keys) end

---@class isomarch.noise.ridged
---@field frequency? number Features for each unit of length. Default: 1.
---@field lacunarity? number How much finer each octave is than the last. Default: 2.
---@field offset? number Raises the ridges. Default: 1.
---@field gain? number How strongly high ground gathers detail. Default: 2.
---@field octaves? number Layers of detail. Default: 6.
---@field seed? number Picks another random pattern. Default: 0.

---Musgrave's ridged multifractal: sharp crests, from -1 to about 1.5.
---@param keys? isomarch.noise.ridged
---@return isomarch.Noise
function noise.ridged(keys) end

---@class isomarch.noise.voronoi
---@field frequency? number Features for each unit of length. Default: 1.
---@field seed? number Picks another random pattern. Default: 0.

---The distance to the nearest of scattered seeds, from 0 to about 1.
---@param keys? isomarch.noise.voronoi
---@return isomarch.Noise
function noise.voronoi(keys) end

---@class isomarch.noise.shader
---@field code? string The GLSL itself; or give `file`.
---@field file? string A file of GLSL.
---@field entry? string The name of the function, which takes a `vec3`. Default: "map".
---@field values? table<string, number|boolean|(number|boolean|(number|boolean)[])[]> For the `uniform`s of these names: a number, or a list for a vector, matrix or array.

---A number at each point, from a function in GLSL.
---@param keys? isomarch.noise.shader
---@return isomarch.Noise
function noise.shader(keys) end

---@class isomarch.noise.add
---@field children? (isomarch.Noise|number)[] What it acts on.

---The sum.
---@param keys? isomarch.noise.add
---@return isomarch.Noise
function noise.add(keys) end

---@class isomarch.noise.multiply
---@field children? (isomarch.Noise|number)[] What it acts on.

---The product.
---@param keys? isomarch.noise.multiply
---@return isomarch.Noise
function noise.multiply(keys) end

---@class isomarch.noise.divide
---@field children? (isomarch.Noise|number)[] What it acts on.

---The first child over the second.
---@param keys? isomarch.noise.divide
---@return isomarch.Noise
function noise.divide(keys) end

---@class isomarch.noise.min
---@field children? (isomarch.Noise|number)[] What it acts on.

---The least.
---@param keys? isomarch.noise.min
---@return isomarch.Noise
function noise.min(keys) end

---@class isomarch.noise.max
---@field children? (isomarch.Noise|number)[] What it acts on.

---The greatest.
---@param keys? isomarch.noise.max
---@return isomarch.Noise
function noise.max(keys) end

---@class isomarch.noise.select
---@field children? (isomarch.Noise|number)[] What it acts on.
---@field lower? number Where b starts. Default: -1.
---@field upper? number Where b ends. Default: 1.
---@field falloff? number Half the width of each transition. Default: 0.

---Of [a, b, control]: b where the control lies between `lower` and `upper`, else a.
---@param keys? isomarch.noise.select
---@return isomarch.Noise
function noise.select(keys) end

---@class isomarch.noise.warp
---@field children? (isomarch.Noise|number)[] What it acts on.
---@field amount? number How far a noise of 1 moves the point. Default: 1.

---The first child, at a point moved by the second, or by one more child for each axis.
---@param keys? isomarch.noise.warp
---@return isomarch.Noise
function noise.warp(keys) end

---@class isomarch.light.sun
---@field direction? isomarch.Vector Towards the sun. Default: [1, 2, 1.5].
---@field color? number|isomarch.Vector|string Of the light. Default: 1.
---@field intensity? number At 1, a white matte surface that faces it comes out 1. Default: 1.
---@field angle? number Its diameter in degrees; larger gives softer shadows. Default: 0.5.

---Light from far away.
---@param keys? isomarch.light.sun
---@return isomarch.Light
function sun(keys) end

---@class isomarch.light.point
---@field position? isomarch.Vector Its centre. Default: [2, 4, 3].
---@field color? number|isomarch.Vector|string Of the light. Default: 1.
---@field intensity? number As for the sun at distance 1, and falling with the square. Default: 1.
---@field radius? number Larger gives softer shadows. Default: 0.

---Light from a point or a small ball.
---@param keys? isomarch.light.point
---@return isomarch.Light
function point(keys) end

---@class isomarch.light.area
---@field position? isomarch.Vector Its centre. Default: [2, 4, 3].
---@field target? isomarch.Vector The point that it faces. Default: [0, 0, 0].
---@field size? number|number[] Width and height. Default: 1.
---@field color? number|isomarch.Vector|string Of the light. Default: 1.
---@field intensity? number Its radiance. Default: 1.

---A rectangle that shines from one side. Camera rays do not see it.
---@param keys? isomarch.light.area
---@return isomarch.Light
function area(keys) end

---@class isomarch.pattern.checker
---@field colors? (number|isomarch.Vector|string)[] The two colours. Default: [0.8, 0.2].
---@field size? number|isomarch.Vector Of one cube. Default: 1.

---Cubes of two colours.
---@param keys? isomarch.pattern.checker
---@return isomarch.Pattern
function checker(keys) end

---@class isomarch.pattern.ramp
---@field stops (any[])[] Pairs of value and colour, in rising order.
---@field over? "x"|"y"|"z"|"radius"|"trap"|isomarch.Noise The value: an axis, the distance from the origin, a trap (a fractal's, from 0 to 1, or a shader's second result) or a noise. Default: "y".

---Colours along a value: linear between stops and constant beyond them.
---@param keys? isomarch.pattern.ramp
---@return isomarch.Pattern
function ramp(keys) end

---glTF's metallic-roughness model.
---@class isomarch.Material
---@field color? number|isomarch.Vector|string|isomarch.Pattern The base colour. Default: 0.8.
---@field metallic? number 1 is a metal. Default: 0.
---@field roughness? number|isomarch.Pattern 0 is polished. Default: 0.5.
---@field specular? number 0 is purely matte. Default: 1.
---@field transmission? number 1 is glass. Default: 0.
---@field ior? number The index of refraction. Default: 1.5.
---@field attenuation_color? number|isomarch.Vector|string What white light becomes after `attenuation_distance` inside. Default: 1.
---@field attenuation_distance? number In the scene's units. Default: 1.
---@field clearcoat? number A polished varnish on top. Default: 0.
---@field emission? number|isomarch.Vector|string The light that it gives. Default: 0.
---@field emission_strength? number Multiplies `emission`. Default: 1.
---@field shadow_catcher? boolean The camera sees only the shadows that fall on it; mirrors and glass show the surface itself. Default: false.

---Where the picture is taken from.
---@class isomarch.Camera
---@field position? isomarch.Vector Without it, the camera frames the bounded objects as they are at time 0.
---@field target? isomarch.Vector What it looks at: by default the origin, or the middle of what it frames.
---@field up? isomarch.Vector Points up in the picture; by default the document's `up`.
---@field fov? number The vertical field of view, in degrees. Default: 40.
---@field projection? "perspective"|"orthographic" How rays leave the camera. Default: "perspective".
---@field height? number Of an orthographic view; by default what `fov` shows at the target.
---@field aperture? number The radius of the lens, for depth of field in `path` mode. Default: 0.
---@field focus? number The distance that is sharp; by default that of the target.

---Light from all around. A scene that names no light and no environment light gets studio lighting; if its camera has no position either, `path` mode adds a floor that shows only shadows.
---@class isomarch.Environment
---@field color? number|isomarch.Vector|string Uniform light.
---@field sky? number|isomarch.Vector|string Light from straight above, fading to `ground`.
---@field ground? number|isomarch.Vector|string Light from straight below.
---@field image? string An equirectangular OpenEXR, Radiance (.hdr), PNG or JPEG picture, or an OpenEXR cube map.
---@field rotation? number Turns the image about the axis that is up, in degrees. Default: 0.
---@field intensity? number Multiplies the light. Default: 1.
---@field background? "transparent"|number|isomarch.Vector|string What camera rays see instead; mirrors and glass still show the environment, and are opaque. A colour bypasses exposure and the tone curve.

---How the picture is made. Command-line options override these.
---@class isomarch.Render
---@field size? number[] Width and height in pixels. Default: [1280, 720].
---@field mode? "path"|"draft"|"normal"|"steps" What a pixel shows. Default: "path".
---@field samples? number The most for each pixel; by default 64 in `path` mode, else 4.
---@field bounces? number How often light may pass from one surface to another; 0 is direct light only. Default: 8.
---@field denoise? boolean Filters the noise of `path` mode. Default: true.
---@field seed? number Picks another random pattern. Default: 0.
---@field exposure? number In stops. Default: 0.
---@field tonemap? "neutral"|"none" The Khronos PBR Neutral curve, or a clamp. Default: "neutral".

---There are round(duration × fps) frames; frame n is at time n / fps.
---@class isomarch.Animation
---@field duration? number In seconds. Default: 1.
---@field fps? number Frames a second. Default: 30.
---@field shutter? number The part of a frame's time that is exposed, for motion blur. Default: 0.

---A scene. A single node is a document too.
---@class isomarch.Document
---@field version? number Of the format. Default: 1.
---@field up? "y"|"z" Turns the sky, the studio, the viewer's views and the defaults of the camera, lights and planes; shapes keep their own axes. Without it, the studio and the viewer follow the axis nearest to `camera.up`, unless the camera looks along Y. Default: "y".
---@field units? "mm"|"cm"|"m"|"in" What a length of 1 is. It changes no picture.
---@field objects? (isomarch.Shape|table|false)[] Joined by a hard union. Default: [].
---@field materials? table<string, isomarch.Material> Materials that nodes name.
---@field camera? isomarch.Camera The view.
---@field lights? (isomarch.Light|table|false)[] The lamps. Default: [].
---@field environment? isomarch.Environment Light from all around, and the background.
---@field render? isomarch.Render Size, mode and quality.
---@field animation? isomarch.Animation Makes it a film.
