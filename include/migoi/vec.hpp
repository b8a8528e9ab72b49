#pragma once

// The vector and matrix types that scripts and the game share. Like `float`, they are left uninitialised by `Vec3 v;`
// and zeroed by `Vec3 v{};`. Game code gets the same bits as a script only if it is built with -ffp-contract=off.

namespace migoi {

/// `*` and `/` between two vectors work per component.
struct Vec2 {
    float x, y;
};

/// `*` and `/` between two vectors work per component.
struct Vec3 {
    float x, y, z;
};

/// Column-major: the element at (row, column) is `m[column * 4 + row]`.
/// Vectors are columns, so `a * b` applies `b` first.
struct Mat4 {
    float m[16];
};

constexpr Vec2 operator-(Vec2 v) { return {-v.x, -v.y}; }
constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec2 operator*(Vec2 a, Vec2 b) { return {a.x * b.x, a.y * b.y}; }
constexpr Vec2 operator/(Vec2 a, Vec2 b) { return {a.x / b.x, a.y / b.y}; }
constexpr Vec2 operator*(Vec2 v, float s) { return {v.x * s, v.y * s}; }
constexpr Vec2 operator*(float s, Vec2 v) { return v * s; }
constexpr Vec2 operator/(Vec2 v, float s) { return {v.x / s, v.y / s}; }
constexpr bool operator==(Vec2 a, Vec2 b) { return a.x == b.x && a.y == b.y; }
constexpr Vec2& operator+=(Vec2& a, Vec2 b) { return a = a + b; }
constexpr Vec2& operator-=(Vec2& a, Vec2 b) { return a = a - b; }
constexpr Vec2& operator*=(Vec2& a, Vec2 b) { return a = a * b; }
constexpr Vec2& operator/=(Vec2& a, Vec2 b) { return a = a / b; }
constexpr Vec2& operator*=(Vec2& v, float s) { return v = v * s; }
constexpr Vec2& operator/=(Vec2& v, float s) { return v = v / s; }

constexpr Vec3 operator-(Vec3 v) { return {-v.x, -v.y, -v.z}; }
constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3 operator*(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
constexpr Vec3 operator/(Vec3 a, Vec3 b) { return {a.x / b.x, a.y / b.y, a.z / b.z}; }
constexpr Vec3 operator*(Vec3 v, float s) { return {v.x * s, v.y * s, v.z * s}; }
constexpr Vec3 operator*(float s, Vec3 v) { return v * s; }
constexpr Vec3 operator/(Vec3 v, float s) { return {v.x / s, v.y / s, v.z / s}; }
constexpr bool operator==(Vec3 a, Vec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }
constexpr Vec3& operator+=(Vec3& a, Vec3 b) { return a = a + b; }
constexpr Vec3& operator-=(Vec3& a, Vec3 b) { return a = a - b; }
constexpr Vec3& operator*=(Vec3& a, Vec3 b) { return a = a * b; }
constexpr Vec3& operator/=(Vec3& a, Vec3 b) { return a = a / b; }
constexpr Vec3& operator*=(Vec3& v, float s) { return v = v * s; }
constexpr Vec3& operator/=(Vec3& v, float s) { return v = v / s; }

constexpr Mat4 operator+(const Mat4& a, const Mat4& b) {
    Mat4 sum{};
    for (int i = 0; i < 16; ++i) sum.m[i] = a.m[i] + b.m[i];
    return sum;
}

constexpr Mat4 operator-(const Mat4& a, const Mat4& b) {
    Mat4 difference{};
    for (int i = 0; i < 16; ++i) difference.m[i] = a.m[i] - b.m[i];
    return difference;
}

constexpr Mat4 operator*(const Mat4& a, const Mat4& b) {
    Mat4 product{};
    for (int column = 0; column < 4; ++column) {
        const float* v = &b.m[column * 4];
        for (int row = 0; row < 4; ++row) {
            product.m[column * 4 + row] =
                a.m[row] * v[0] + a.m[4 + row] * v[1] + a.m[8 + row] * v[2] + a.m[12 + row] * v[3];
        }
    }
    return product;
}

constexpr Mat4 operator*(const Mat4& a, float s) {
    Mat4 product{};
    for (int i = 0; i < 16; ++i) product.m[i] = a.m[i] * s;
    return product;
}

/// Transforms a point: translation applies, and there is no perspective divide.
constexpr Vec3 operator*(const Mat4& a, Vec3 p) {
    return {a.m[0] * p.x + a.m[4] * p.y + a.m[8] * p.z + a.m[12], a.m[1] * p.x + a.m[5] * p.y + a.m[9] * p.z + a.m[13],
            a.m[2] * p.x + a.m[6] * p.y + a.m[10] * p.z + a.m[14]};
}

constexpr bool operator==(const Mat4& a, const Mat4& b) {
    for (int i = 0; i < 16; ++i) {
        if (a.m[i] != b.m[i]) return false;
    }
    return true;
}

constexpr Mat4& operator+=(Mat4& a, const Mat4& b) { return a = a + b; }
constexpr Mat4& operator-=(Mat4& a, const Mat4& b) { return a = a - b; }
constexpr Mat4& operator*=(Mat4& a, const Mat4& b) { return a = a * b; }
constexpr Mat4& operator*=(Mat4& a, float s) { return a = a * s; }

}  // namespace migoi
