# The Web shell of the 0.2.1rc2 wheel fails to load: one plugin imports a package that the wheel holds
# only as a dependency of another. dsh evaluates `disabled` before it imports a row, which makes that the
# place to send the one import to where the package is.
- id: workspace-controller
  disabled: !!js |-
    (() => {
      const picker = '@deepseek-ai/dsh-host-directory-picker';
      const resolve = (specifier, context, next) => {
        const [packages, inside] = (context.parentURL ?? '').split('dsh-web-app/node_modules/');
        if (specifier !== picker || inside === undefined) return next(specifier, context);
        return next(specifier, { ...context, parentURL: packages + 'dsh-host-directory-picker-browse/lib/index.js' });
      };
      globalThis.toolviewRepair ??= process.getBuiltinModule('node:module').registerHooks({ resolve });
      return false;
    })()
# Its converter is not in the wheel.
- id: office-to-pdf
  disabled: true
