/** Where a controller's parts are in its gamepad. Each number is an index of `buttons` or of `axes`. */
export interface Layout {
  trigger: number;
  squeeze?: number;
  /** A thumbstick's axes, or a touchpad's where there is no thumbstick. */
  axes?: [x: number, y: number];
  /** The click of that touchpad. */
  pad?: number;
  /** Any of these opens a menu. */
  menu: number[];
  /** What to call the way to the menu, or "" if there is none. */
  menuName: string;
}
