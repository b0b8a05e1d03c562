// Labelled form controls.

import type { ComponentChildren } from "preact";
import { useEffect, useId, useState } from "preact/hooks";

interface Options<T> {
  label: string;
  options: (readonly [T, string])[];
  value: T;
  onChange: (value: T) => void;
}

export function Select<T extends string | number>({ label, options, value, onChange }: Options<T>) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select
        id={id}
        value={value}
        onChange={(event) => onChange(options[event.currentTarget.selectedIndex]?.[0] ?? value)}
      >
        {options.map(([option, words]) => (
          <option value={option}>{words}</option>
        ))}
      </select>
    </div>
  );
}

/** A few options side by side. */
export function Segments<T>({ label, options, value, onChange }: Options<T>) {
  const name = useId();
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      <div class="segments">
        {options.map(([option, words]) => (
          <label>
            <input
              type="radio"
              name={name}
              checked={option === value}
              onChange={() => onChange(option)}
            />
            <span>{words}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function Check(props: {
  label: string;
  value: boolean;
  isFixed?: boolean;
  onChange: (value: boolean) => void;
}) {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={props.value}
        disabled={props.isFixed}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}

export function NumberField(props: {
  label: string;
  value: string;
  onChange: (text: string) => void;
}) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{props.label}</label>
      <input
        id={id}
        class="number"
        inputMode="decimal"
        autocomplete="off"
        value={props.value}
        onInput={(event) => props.onChange(event.currentTarget.value)}
      />
    </div>
  );
}

export function FileButton({ words, onChoose }: { words: string; onChoose: (file: File) => void }) {
  return (
    <label class="button">
      {words}
      <input
        type="file"
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) onChoose(file);
          // So that the same file can be chosen again.
          currentTarget.value = "";
        }}
      />
    </label>
  );
}

/** Fields that stay out of sight until they are asked for, or `isNeeded`. */
export function Fold(props: { title: string; isNeeded: boolean; children: ComponentChildren }) {
  const [isOpen, setIsOpen] = useState(props.isNeeded);
  useEffect(() => setIsOpen((was) => was || props.isNeeded), [props.isNeeded]);
  return (
    <details class="fold" open={isOpen} onToggle={(event) => setIsOpen(event.currentTarget.open)}>
      <summary>{props.title}</summary>
      {props.children}
    </details>
  );
}

/** A button for what cannot be undone. */
export function Confirmed({ words, onConfirm }: { words: string; onConfirm: () => void }) {
  const [isAsking, setIsAsking] = useState(false);
  return (
    <div class="fields">
      <button class="plain" onClick={() => setIsAsking(!isAsking)}>
        {isAsking ? "No, keep it as it is" : words}
      </button>
      {isAsking && (
        <button
          onClick={() => {
            setIsAsking(false);
            onConfirm();
          }}
        >
          Yes, {words.toLowerCase()}
        </button>
      )}
    </div>
  );
}

export function Complaint({ message, id }: { message: string | undefined; id?: string }) {
  return message ? (
    <p class="complaint" role="alert" id={id}>
      {message}
    </p>
  ) : null;
}
