import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Scroller } from "../parts/scroller.tsx";
import { type Size, useSize } from "../parts/use-size.ts";

interface MagnifierProps {
  natural: Size;
  /** 1 fits the pane. */
  zoom: number;
  /** Quarter turns, clockwise. */
  turns: number;
  onZoom(factor: number): void;
  children: ComponentChildren;
}

const PADDING = 32;

/** Shows a picture enlarged and turned. It is moved by scrolling or dragging, and zooms about its middle. */
export function Magnifier({ natural, zoom, turns, onZoom, children }: MagnifierProps): JSX.Element {
  const [frame, room] = useSize();
  const middle = useRef({ x: 0.5, y: 0.5 });
  const [across, down] = turns % 2 ? [natural.height, natural.width] : [natural.width, natural.height];
  const scale = zoom * Math.min((room.width - PADDING) / across, (room.height - PADDING) / down);
  const pane = (): Element | null | undefined => frame.current?.firstElementChild;
  useLayoutEffect(() => {
    const { scrollWidth = 0, scrollHeight = 0, clientWidth = 0, clientHeight = 0 } = pane() ?? {};
    const { x, y } = middle.current;
    pane()?.scrollTo(x * scrollWidth - clientWidth / 2, y * scrollHeight - clientHeight / 2);
  }, [zoom]);
  const remember = ({ currentTarget: box }: JSX.TargetedEvent<HTMLElement>): void => {
    middle.current = {
      x: (box.scrollLeft + box.clientWidth / 2) / box.scrollWidth,
      y: (box.scrollTop + box.clientHeight / 2) / box.scrollHeight,
    };
  };
  const drag = ({ buttons, pointerType, movementX, movementY }: PointerEvent): void => {
    if (buttons === 1 && pointerType === "mouse") pane()?.scrollBy(-movementX, -movementY);
  };
  // Browsers report a pinch on a touchpad as the wheel with Ctrl.
  const pinch = (event: WheelEvent): void => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    onZoom(Math.exp(-event.deltaY / 200));
  };
  const sized = (width: number, height: number): JSX.CSSProperties => ({
    width: `${width * scale}px`,
    height: `${height * scale}px`,
  });
  return (
    <div class="magnifier" ref={frame}>
      <Scroller label="Scan" class="pane" onScroll={remember}>
        <div class="mount" style={sized(across, down)} onPointerMove={drag} onWheel={pinch}>
          <div class="leaf" style={{ ...sized(natural.width, natural.height), rotate: `${turns * 90}deg` }}>
            {children}
          </div>
        </div>
      </Scroller>
    </div>
  );
}
